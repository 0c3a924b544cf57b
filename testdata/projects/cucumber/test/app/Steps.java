package app;

import io.cucumber.java.en.Then;

public class Steps {
    @Then("{int} kilos take {int} minutes")
    public void takes(int kilos, int minutes) {
        if (new Oven().minutesFor(kilos) != minutes) {
            throw new AssertionError("wrong time for " + kilos);
        }
    }
}
