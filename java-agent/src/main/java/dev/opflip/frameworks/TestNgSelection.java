package dev.opflip.frameworks;

import dev.opflip.runtime.Protocol.Framework;
import java.util.ArrayList;
import java.util.List;
import org.testng.IAlterSuiteListener;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.ITestContext;
import org.testng.ITestNGMethod;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

/** Makes TestNG run one test at a time, and only the requested part of the user's suite files. */
final class TestNgSelection implements IAlterSuiteListener, IMethodInterceptor {
    private final List<Target> targets;
    private final Filters filters;

    TestNgSelection(List<Target> targets, Filters filters) {
        this.targets = targets;
        this.filters = filters;
    }

    @Override
    public void alter(List<XmlSuite> suites) {
        for (XmlSuite suite : suites) {
            suite.setParallel(XmlSuite.ParallelMode.NONE);
            suite.setDataProviderThreadCount(1);
            for (XmlTest test : suite.getTests()) {
                test.setParallel(XmlSuite.ParallelMode.NONE);
            }
            alter(suite.getChildSuites());
        }
    }

    @Override
    public List<IMethodInstance> intercept(List<IMethodInstance> methods, ITestContext context) {
        List<IMethodInstance> kept = new ArrayList<>();
        for (IMethodInstance instance : methods) {
            ITestNGMethod method = instance.getMethod();
            if (filters.admits(method.getTestClass().getName(), method.getMethodName()) && isRequested(method)) {
                kept.add(instance);
            }
        }
        return kept;
    }

    private boolean isRequested(ITestNGMethod method) {
        // Without suite files, the suite holds nothing but the targets.
        boolean requested = filters.suiteFiles.isEmpty() || targets.isEmpty();
        for (Target target : targets) {
            requested |= target.framework == Framework.ANY || target.className.equals(method.getTestClass().getName())
                    && (target.ids.isEmpty() || target.ids.contains(TestNgAdapter.idOf(method)));
        }
        return requested;
    }
}
