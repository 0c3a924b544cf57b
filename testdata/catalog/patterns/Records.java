class Records {
    record Pair(Object left, int right) {}

    int taken(Object value, int otherwise) {
        return value instanceof Pair(String left, int right) ? right : otherwise;
    }
}
