package dev.opflip.maven;

import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluator;

/** Fills in <code>${x}</code> as Maven would for another plugin, with what earlier goals have set. */
final class Expressions {
    private final ExpressionEvaluator evaluator;

    Expressions(ExpressionEvaluator evaluator) {
        this.evaluator = evaluator;
    }

    /** Null for no text, or for a lone property that is not set. */
    String fill(String text) {
        try {
            Object value = text == null ? null : evaluator.evaluate(text);
            return value == null ? null : value.toString();
        } catch (ExpressionEvaluationException failure) {
            throw new IllegalArgumentException("Cannot evaluate Surefire's configuration", failure);
        }
    }

    String property(String name) {
        return fill("${" + name + "}");
    }
}
