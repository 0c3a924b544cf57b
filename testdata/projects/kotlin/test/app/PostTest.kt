package app

import java.io.StringReader
import java.util.Properties
import kotlin.coroutines.Continuation
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.resume
import kotlin.coroutines.startCoroutine
import kotlin.coroutines.suspendCoroutine
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertTrue
import org.junit.Test

class PostTest {
    private val light = Parcel("light", 100)
    private val heavy = Parcel("heavy", 2000)

    @Test
    fun models() {
        assertEquals("light, 100 g", light.toString())
        assertEquals(2, heavy.component4())
        assertEquals(6, Cents(3).doubled().amount)
        assertEquals(3, Stamp().price(2))
        assertEquals(1, Depot.weight())
    }

    @Test
    fun shorthand() {
        assertEquals("light", title(light))
        assertEquals("none", title(Parcel(null, 1)))
        assertEquals(listOf(3, 5), large(listOf(5, 1, 3, 2)))
        assertTrue(hasLarge(listOf(1, 3)))
        assertFalse(hasLarge(listOf(2)))
        assertFalse(hasLarge(listOf()))
        assertTrue(areLarge(listOf(3)))
        assertFalse(areLarge(listOf(2, 3)))
        assertFalse(areLarge(listOf(2)))
        assertEquals(null, ifLarge(2))
        assertEquals(3, ifLarge(3))
        assertEquals(6, triangle(3))
        assertEquals(5, flags(1))
        assertEquals(listOf(false, true, true, false), listOf(7, 8, 17, 18).map { isOpen(it, listOf()) })
        assertFalse(isOpen(9, listOf(1)))
        assertEquals(listOf<Int>(), nothing())
        assertEquals(listOf<String>(), mutableListOf("old").also { tidy(it) })
        assertTrue(isBlank(null))
        assertFalse(isBlank("a"))
        assertEquals(2, withFirst(intArrayOf(5)))
        assertEquals(listOf(1, -1), listOf(ifAny(listOf(5)), ifAny(listOf())))
        assertEquals(listOf(5 to 5), twice(5).toList())
        assertEquals(listOf(2, 1), countdown(2).toList())
    }

    @Test
    fun properties() {
        val depot = Depot(listOf(heavy))
        assertFalse(depot.isStaffed())
        depot.manager = "Ada"
        depot.shelves = 4
        depot.visits = 2
        assertTrue(depot.isStaffed())
        assertEquals(listOf(3, 3, 2000), listOf(depot.greeting(), depot.free, depot.heaviest))
    }

    @Test
    fun defaultsAndNulls() {
        assertEquals(8, postage(300))
        assertEquals("Oslo", city(Properties().apply { put("city", "Oslo") }))
        assertEquals(listOf(5, 5), listOf(labelLength(light), labelOrZero(light)))
        assertEquals(listOf("a", "b"), listOf(asText("a"), named("b")))
    }

    @Test
    fun choices() {
        assertEquals(listOf(1, 5), listOf(days(Speed.FAST), daysIfKnown(Speed.SLOW)))
        assertEquals(listOf(1, 3, 2), listOf(legs(Road), legs(Air(2)), checkedLegs(Air(2))))
        assertEquals(2, zone("us"))
    }

    @Test
    fun loops() {
        assertEquals(listOf(3, 14, 3), listOf(total(listOf(1), intArrayOf(2)), series(3), countUp(3)))
    }

    @Test
    fun libraryFunctions() {
        val log = mutableListOf<String>()
        announcer(log)("sent")
        assertEquals(listOf("sent"), log)
        assertEquals("heavy", heavyLabels(listOf(light, heavy)))
        assertEquals('b'.code, firstCharacter(StringReader("a")))
        assertEquals(1, positive(1))
        assertEquals(100, lightest(listOf(heavy, light)))
        assertTrue(runCatching { positive(0) }.isFailure)
        assertEquals(listOf(2000, 100), listOf(byWeight(listOf(light, heavy)), weigher()(light)))
    }

    /** Never tries a price of exactly 100. */
    @Test
    fun inlineFunctions() {
        assertEquals(listOf(190, 50), listOf(200, 50).map { price -> discounted(price) { 10 } })
        assertEquals(listOf(7, 2), listOf(surcharge(true), surcharge(false)))
        assertEquals(5, counter(3) { 2 }.asInt)
        assertEquals(2, countOf<String>(listOf("a", 1, "b")))
        assertEquals(listOf(2, 4), listOf(nextEven(2), nextEven(3)))
        val log = mutableListOf("old")
        notify(log) { "new" }
        assertEquals(listOf("new"), log)
    }

    @Test
    fun coroutines() {
        val scale = SlowScale()
        assertEquals(6, scale.await { weighTwice(scale) })
        assertEquals(3, scale.await { weighOnce(scale) })
        assertEquals(6, scale.await(later(scale)))
        assertEquals(4, scale.await { weighAloud(scale, 2) })
        scale.grams = 0
        assertEquals(-1, scale.await { weighTwice(scale) })
        scale.await { reset(scale) }
        assertEquals(4, scale.tares)
        assertEquals(listOf(1, 2), steps(1).toList())
    }

    /** Really suspends at each weighing. */
    class SlowScale : Scale {
        var grams = 3
        var tares = 0
        private val waiting = ArrayDeque<Continuation<Int>>()

        override suspend fun weigh(): Int = suspendCoroutine { waiting.add(it) }

        override suspend fun tare() {
            tares++
        }

        fun <T> await(work: suspend () -> T): T {
            var outcome: Result<T>? = null
            work.startCoroutine(Continuation(EmptyCoroutineContext) { outcome = it })
            while (outcome == null) {
                waiting.removeFirst().resume(grams)
            }
            return outcome!!.getOrThrow()
        }
    }
}
