package shop.untested;

public class Names {
    public String greeting() {
        return "hello";
    }
}
