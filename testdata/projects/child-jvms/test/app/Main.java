package app;

import java.io.File;
import java.util.Scanner;

public final class Main {
    public static void main(String[] args) {
        if (args[0].equals("price")) {
            Tool.unchecked();
            System.out.print(Tool.price());
        } else if (args[0].equals("tidy")) {
            new File(Tool.litter() + "precious.txt").delete();
        } else {
            for (Scanner in = new Scanner(System.in); in.hasNextLine(); in.nextLine()) {
                System.out.println(Tool.served());
            }
        }
    }
}
