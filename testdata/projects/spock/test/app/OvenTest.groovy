package app

import spock.lang.Specification

class OvenTest extends Specification {
    def "a roast of #kilos kg takes #minutes minutes"() {
        expect:
        new Oven().minutesFor(kilos) == minutes

        where:
        kilos | minutes
        0     | 0
        2     | 80
    }
}
