import java.util.Iterator;
import java.util.List;

class Loops {
    void forEach(List<String> list, int[] array, int n) {
        for (String item : list) { //: NEGATE_CONDITIONALS/for-each
            for (int number : array) { //: NEGATE_CONDITIONALS/for-each CONDITIONALS_BOUNDARY/for-each INCREMENTS/for-each
                n++; //: INCREMENTS
            }
        }
        counting(n); //: VOID_METHOD_CALLS
    }

    void handwrittenIterator(List<String> list) {
        for (Iterator<String> items = list.iterator(); items.hasNext(); ) { //: NEGATE_CONDITIONALS
            String item = items.next();
        }
    }

    void removing(List<String> list) {
        for (Iterator<String> items = list.iterator(); items.hasNext(); ) { //: NEGATE_CONDITIONALS
            String item = items.next();
            items.remove(); //: VOID_METHOD_CALLS
        }
    }

    void handwrittenIndex(int[] array) {
        int length = array.length;
        for (int i = 0; i < length; i++) { //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY INCREMENTS/loop-counter
            int number = array[i];
        }
    }

    void stepOnItsOwnLine(int n) {
        for (int i = 0;
                i != 9; //: NEGATE_CONDITIONALS
                i++) { //: INCREMENTS/loop-counter
            n++; //: INCREMENTS
        }
        counting(n); //: VOID_METHOD_CALLS
    }

    void counting(int n) {
        while (n != 9) { //: NEGATE_CONDITIONALS
            n++; //: INCREMENTS
        }
    }
}
