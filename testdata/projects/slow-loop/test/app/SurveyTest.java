package app;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class SurveyTest {
    @Test
    public void lastPostIsJustShortOfTheEnd() {
        Survey survey = new Survey();
        survey.walk(100_000_000, 1000);
        assertTrue(survey.lastPost >= 99_000_000 && survey.lastPost < 100_000_000);
    }
}
