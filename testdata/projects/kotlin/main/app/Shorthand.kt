package app

fun title(parcel: Parcel?) = parcel?.label ?: "none" // negate: killed; negate: killed; empty: killed

fun large(sizes: List<Int>) = sizes.filter { it > 2 }.sorted() // boundary: killed; negate: killed; empty: killed

fun hasLarge(sizes: List<Int>) = sizes.any { it > 2 } // boundary: killed; negate: killed; true: killed

fun areLarge(sizes: List<Int>) = sizes.all { it > 2 } // boundary: killed; negate: killed; false: killed

fun ifLarge(size: Int) = size.takeIf { it > 2 } // boundary: killed; negate: killed; empty: killed

fun triangle(size: Int) = (1..size).sum() // zero: killed

fun flags(bits: Int) = (bits shl 2) or 1 // math: killed; math: killed; zero: killed

fun isOpen(hour: Int, closed: List<Int>) = hour in 8..17 && !closed.isNotEmpty() // boundary: killed; boundary: killed; negate: killed; negate: killed; true: killed

fun nothing(): List<Int> {
    assert(flags(0) > 0)
    return emptyList()
}

fun isBlank(text: String?): Boolean {
    if (text.isNullOrEmpty()) return true // negate: killed; false: killed
    return false // true: killed
}

fun withFirst(rest: IntArray) = intArrayOf(1, *rest).size // zero: killed

fun ifAny(sizes: List<Int>) = sizes.takeIf { it.isNotEmpty() }?.size ?: -1 // negate: killed; negate: killed; zero: killed

fun twice(size: Int) = sequenceOf(size).map { it to it }

fun countdown(from: Int) = generateSequence(from) { if (it == 1) null else 1 }.take(3) // negate: killed; empty: killed
