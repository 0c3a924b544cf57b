import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;

class Resources {
    int twoResources(Reader given) throws IOException {
        try (Reader first = given; Reader second = new StringReader("")) { //: NEGATE_CONDITIONALS/try-with-resources 4*VOID_METHOD_CALLS/try-with-resources
            first.close(); //: VOID_METHOD_CALLS
            return second.read(); //: PRIMITIVE_RETURNS
        } //: NEGATE_CONDITIONALS/try-with-resources 2*VOID_METHOD_CALLS/try-with-resources
    }

    void handwrittenClose(Reader reader) throws IOException {
        try {
            reader.read();
            reader.close(); //: VOID_METHOD_CALLS
        } catch (Throwable failure) {
            failure.addSuppressed(new Error()); //: VOID_METHOD_CALLS
        }
    }

    /** What javac 7 and 8 make of try-with-resources. */
    void asOlderJavac(Reader reader, Throwable primary) throws IOException {
        try {
            reader.reset(); //: VOID_METHOD_CALLS
        } finally {
            if (reader != null) //: 2*NEGATE_CONDITIONALS/try-with-resources
                if (primary != null) //: 2*NEGATE_CONDITIONALS/try-with-resources
                    try {
                        reader.close(); //: 2*VOID_METHOD_CALLS/try-with-resources
                    } catch (Throwable suppressed) {
                        primary.addSuppressed(suppressed); //: 2*VOID_METHOD_CALLS/try-with-resources
                    }
                else reader.close(); //: 2*VOID_METHOD_CALLS/try-with-resources
        }
    }

    void copiesMerge(Reader reader, int n) throws IOException {
        try {
            if (n == 0) return; //: NEGATE_CONDITIONALS
            reader.reset(); //: VOID_METHOD_CALLS
        } catch (IOException failure) {
            reader.close(); //: VOID_METHOD_CALLS
        } finally {
            if (n == 1) //: NEGATE_CONDITIONALS@4
                reader.close(); //: VOID_METHOD_CALLS@4
        }
    }

    void twoOnALineStayApart(Reader reader, int n) throws IOException {
        try {
            reader.read();
        } finally {
            reader.skip(n + n + n); //: 4*MATH
        }
    }
}
