package app

import java.util.Properties

data class Parcel(val label: String?, val grams: Int, val fragile: Boolean = false) {
    override fun toString() = "$label, $grams g" // empty: killed

    fun component4() = grams / 1000 // math: killed; zero: killed
}

@JvmInline
value class Cents(val amount: Int) {
    fun doubled() = Cents(amount * 2) // math: killed; zero: killed
}

class Depot(parcels: List<Parcel>) : List<Parcel> by parcels {
    lateinit var manager: String
    var visits = 0
    var shelves = 1
        set(value) {
            field = value + 1 // math: killed
        }
    val heaviest by lazy { first().grams } // zero: killed
    val free: Int
        get() = shelves - visits // math: killed; zero: killed

    fun greeting() = manager.length // zero: killed

    fun isStaffed() = this::manager.isInitialized // true: killed

    companion object {
        private val opened = Parcel("first", 1)

        @JvmStatic
        fun weight() = opened.grams // zero: killed
    }
}

interface Priced {
    fun price(base: Int) = base + 1 // math: killed; zero: killed
}

class Stamp : Priced

@JvmOverloads
fun postage(grams: Int, rate: Int = grams / 100, base: Int = 5) = rate + base // math: killed; zero: killed; math: killed

fun city(settings: Properties): String = settings.getProperty("city") // empty: killed

fun labelLength(parcel: Parcel) = parcel.label!!.length // zero: killed

fun labelOrZero(parcel: Parcel) = parcel.label?.length ?: 0 // negate: killed

fun asText(value: Any?) = value as String // empty: killed

fun named(label: String?): String {
    if (label == null) throw NullPointerException("no label") // negate: killed
    return label // empty: killed
}
