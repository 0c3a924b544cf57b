package app;

import org.junit.platform.suite.api.ConfigurationParameter;
import org.junit.platform.suite.api.IncludeEngines;
import org.junit.platform.suite.api.SelectClasspathResource;
import org.junit.platform.suite.api.Suite;

@Suite
@IncludeEngines("cucumber")
@SelectClasspathResource("app/oven.feature")
@ConfigurationParameter(key = "cucumber.glue", value = "app")
public class KitchenTest {
    // The annotations say it all.
}
