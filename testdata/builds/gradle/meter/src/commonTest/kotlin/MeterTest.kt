import kotlin.test.Test
import kotlin.test.assertEquals

class MeterTest {
    @Test
    fun chargesByTheMile() = assertEquals(6, fare(2))
}
