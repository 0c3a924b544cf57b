package shop.till;

/** Its text tries to break out of each report: </script><img src=x onerror=alert(1)> <!-- ]]> */
public final class Till {
    private int sales;

    public static boolean shipsFree(String code, int cents) {
        return "</script><b>𝒳".equals(code) || cents >= 5000;
    }

    public int sell(int cents, int tax) {
        count();
        return cents + tax;
    }

    private void count() {
        sales++;
    }

    public int sales() {
        return sales;
    }
}
