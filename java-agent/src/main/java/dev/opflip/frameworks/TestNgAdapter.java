package dev.opflip.frameworks;

import dev.opflip.runtime.Protocol.Framework;
import dev.opflip.runtime.Protocol.NodeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.testng.IClassListener;
import org.testng.IDataProviderListener;
import org.testng.IDataProviderMethod;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.ITestClass;
import org.testng.ITestContext;
import org.testng.ITestNGListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.SkipException;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;
import org.testng.xml.XmlClass;
import org.testng.xml.XmlInclude;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

/** Runs TestNG 6.14 or 7 classes as one suite. A class is indivisible, since its tests share an instance. */
final class TestNgAdapter {
    private final Observer observer;
    private final Filters filters;
    private String openClass;

    TestNgAdapter(Observer observer, Filters filters) {
        this.observer = observer;
        this.filters = filters;
    }

    void run(List<Target> targets, ClassLoader loader) throws ClassNotFoundException {
        List<Class<? extends ITestNGListener>> listeners = new ArrayList<>();
        for (String listener : filters.listeners) {
            listeners.add(Class.forName(listener, true, loader).asSubclass(ITestNGListener.class));
        }
        TestNG testNg = new TestNG(false);
        testNg.setVerbose(0);
        if (filters.suiteFiles.isEmpty()) {
            testNg.setXmlSuites(new ArrayList<>(Collections.singleton(suiteOf(targets, loader))));
        } else {
            testNg.setTestSuites(filters.suiteFiles);
        }
        TestNgConfigurations.filters = filters;
        testNg.addMethodSelector(TestNgConfigurations.class.getName(), 1);
        testNg.setListenerClasses(listeners);
        testNg.addListener(new TestNgSelection(targets, filters));
        testNg.addListener(new Listener());
        testNg.run();
        enter(null);
    }

    private XmlSuite suiteOf(List<Target> targets, ClassLoader loader) throws ClassNotFoundException {
        XmlSuite suite = new XmlSuite();
        XmlTest test = new XmlTest(suite);
        test.setIncludedGroups(filters.includedGroups);
        test.setExcludedGroups(filters.excludedGroups);
        for (Target target : targets) {
            XmlClass testClass = new XmlClass(Class.forName(target.className, false, loader), true);
            testClass.setIndex(test.getXmlClasses().size());
            for (String id : target.ids) {
                testClass.getIncludedMethods().add(new XmlInclude(id.substring(id.lastIndexOf('.') + 1)));
            }
            test.getXmlClasses().add(testClass);
        }
        return suite;
    }

    /** Priorities and dependencies can interleave classes, so a class may open more than once. */
    private synchronized void enter(String className) {
        if (openClass != null && !openClass.equals(className)) {
            observer.finished(openClass);
            openClass = null;
        }
        if (openClass == null && className != null) {
            openClass = className;
            observer.started(new Node(className, className, className, Framework.TESTNG, NodeKind.INDIVISIBLE));
        }
    }

    static String idOf(ITestNGMethod method) {
        return method.getTestClass().getName() + "." + method.getMethodName();
    }

    /** TestNG 6 has no default methods, so the empty ones are needed. */
    private final class Listener extends TestListenerAdapter
            implements IClassListener, IInvokedMethodListener, IDataProviderListener {
        @Override
        public void onAfterClass(ITestClass testClass) {
        }

        @Override
        public void afterInvocation(IInvokedMethod invoked, ITestResult result) {
        }

        @Override
        public void afterDataProviderExecution(IDataProviderMethod provider, ITestNGMethod method,
                ITestContext context) {
        }

        @Override
        public void onBeforeClass(ITestClass testClass) {
            enter(testClass.getName());
        }

        @Override
        public void beforeInvocation(IInvokedMethod invoked, ITestResult result) {
            ITestNGMethod method = invoked.getTestMethod();
            boolean ofSuite = method.isBeforeSuiteConfiguration() || method.isAfterSuiteConfiguration()
                    || method.isBeforeTestConfiguration() || method.isAfterTestConfiguration();
            enter(ofSuite ? null : method.getTestClass().getName());
            if (invoked.isTestMethod()) {
                if (observer.isDecided()) {
                    throw new SkipException("a test has failed");
                }
                observer.started(new Node(idOf(method), idOf(method), openClass, Framework.TESTNG, NodeKind.TEST));
            }
        }

        @Override
        public void onTestSuccess(ITestResult result) {
            observer.finished(idOf(result.getMethod()));
        }

        @Override
        public void onTestSkipped(ITestResult result) {
            onTestSuccess(result);
        }

        @Override
        public void onTestFailedButWithinSuccessPercentage(ITestResult result) {
            onTestSuccess(result);
        }

        @Override
        public void onTestFailure(ITestResult result) {
            onConfigurationFailure(result);
            onTestSuccess(result);
        }

        @Override
        public void onConfigurationFailure(ITestResult result) {
            Throwable failure = result.getThrowable();
            observer.failed(failure == null ? new AssertionError("TestNG gave no reason") : failure);
        }

        @Override
        public void beforeDataProviderExecution(IDataProviderMethod provider, ITestNGMethod method,
                ITestContext context) {
            enter(method.getTestClass().getName());
        }
    }
}
