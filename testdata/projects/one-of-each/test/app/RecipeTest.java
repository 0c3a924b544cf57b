package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class RecipeTest {
    @Test
    public void flourGrowsWithTheGuests() {
        Recipe recipe = new Recipe();
        recipe.scale(4);
        assertEquals(320, recipe.flour);
    }
}
