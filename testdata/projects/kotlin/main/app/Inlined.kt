package app

import java.io.Reader
import java.util.function.IntSupplier

fun heavyLabels(parcels: List<Parcel>): String = parcels
    .filter { it.grams > 100 } // boundary: killed; negate: killed
    .map { it.label }
    .joinToString() // empty: killed

fun firstCharacter(reader: Reader) = reader.use { it.read() + 1 } // math: killed; zero: killed

fun positive(grams: Int): Int {
    require(grams > 0) { "no weight" } // boundary: killed; negate: killed
    return grams // zero: killed
}

fun announcer(log: MutableList<String>): (String) -> Unit = { log.add(it) }

fun byWeight(parcels: List<Parcel>) = parcels.sortedBy { -it.grams }.first().grams // invert: killed; zero: killed

fun weigher(): (Parcel) -> Int = Parcel::grams

inline fun discounted(price: Int, discount: (Int) -> Int): Int {
    if (price >= 100) { // boundary: survived; negate: killed
        return price - discount(price) // math: killed; zero: killed
    }
    return price // zero: killed
}

inline fun <reified T> countOf(items: List<Any>): Int {
    var count = 0
    for (item in items) {
        if (item is T) count++ // negate: killed; increment: killed
    }
    return count // zero: killed
}

inline fun isEven(number: () -> Int) = number() % 2 == 0 // math: killed; negate: killed; true: killed

inline fun notify(log: MutableList<String>, message: () -> String) {
    log.clear() // void: killed
    log.add(message())
}

inline fun counter(start: Int, crossinline step: () -> Int) = object : IntSupplier {
    override fun getAsInt() = start + step() // math: killed; zero: killed
}

// The test passes constants, so no copy has the condition.
inline fun surcharge(express: Boolean): Int {
    if (express) return 7 // zero: killed
    return 2 // zero: killed
}

inline fun afterwards(work: () -> Unit, crossinline then: () -> Unit) {
    try {
        work()
    } finally {
        object : Runnable { override fun run() = then() }.run() // void: killed
    }
}

// The lambda is compiled once for each way out of the `try`.
fun tidy(log: MutableList<String>) = afterwards({ log.add("work") }) { log.clear() } // void: killed

fun lightest(parcels: List<Parcel>) = parcels.maxBy { -it.grams }.grams // invert: killed; zero: killed

fun nextEven(number: Int) = if (isEven { number }) number else number + 1 // negate: killed; math: killed; zero: killed
