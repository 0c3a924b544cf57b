package dev.opflip.frameworks;

import java.util.List;
import org.testng.IMethodSelector;
import org.testng.IMethodSelectorContext;
import org.testng.ITestNGMethod;

/** Leaves out the set-up and tear-down that a recorded build's groups have left out. TestNG makes its own instance. */
public final class TestNgConfigurations implements IMethodSelector {
    static volatile Filters filters;

    @Override
    public boolean includeMethod(IMethodSelectorContext context, ITestNGMethod method, boolean isTestMethod) {
        String owner = method.getConstructorOrMethod().getDeclaringClass().getName();
        boolean admitted = isTestMethod || filters.admits(owner + "#" + method.getMethodName());
        // Otherwise TestNG's own selector would have the last word.
        context.setStopped(!admitted);
        return admitted;
    }

    @Override
    public void setTestMethods(List<ITestNGMethod> testMethods) {
    }
}
