package app;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class TimetableTest {
    @DataProvider
    public Object[][] days() {
        return new Object[][] {{Ferry.crossings(0), 0}, {Ferry.crossings(8), 16}};
    }

    @Test(dataProvider = "days")
    public void sailsTwiceAnHour(int crossings, int expected) {
        assertEquals(crossings, expected);
    }
}
