package dev.opflip.frameworks;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Stops Jupiter at the first failure, and still lets it run the clean-up that is due. */
public final class SkipWhenDecided implements ExecutionCondition {
    private static final ConditionEvaluationResult RUN = ConditionEvaluationResult.enabled("no failure yet");
    private static final ConditionEvaluationResult SKIP = ConditionEvaluationResult.disabled("a test has failed");

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        Observer observer = PlatformAdapter.Skipping.observer;
        return observer != null && observer.isDecided() ? SKIP : RUN;
    }
}
