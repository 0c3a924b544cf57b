package app;

import org.junit.platform.suite.api.ConfigurationParameter;
import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;

@Suite
@SelectClasses(Lighting.class)
@ConfigurationParameter(key = "junit.jupiter.execution.parallel.enabled", value = "true")
class AllTest {
}
