package shop.untested;

public class Signs {
    public boolean isOpen(int hour) {
        return hour < 18;
    }
}
