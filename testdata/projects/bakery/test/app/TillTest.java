package app;

import java.util.Scanner;
import org.junit.Test;

public class TillTest {
    @Test
    public void sells() {
        try (Scanner sales = new Scanner(getClass().getResourceAsStream("sales.txt"))) {
            Sales.check(sales.nextInt(), sales.nextInt());
        }
    }
}
