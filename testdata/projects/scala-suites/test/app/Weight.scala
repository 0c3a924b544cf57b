package app

import org.scalatest.funsuite.{AnyFunSuite, AsyncFunSuite}
import org.scalatest.{BeforeAndAfterAll, DoNotDiscover, Stepwise, Tag}
import scala.concurrent.Future

@DoNotDiscover
class WeightSpec extends AsyncFunSuite {
  test("weight (none)")(assert(WeightSuites.isSetUp))

  test("weight (two)", Tag("Slow"))(Future(Depot.weight(2)).map(it => assert(it == 34)))
}

class WeightSuites extends Stepwise(new WeightSpec) with BeforeAndAfterAll {
  override def beforeAll(): Unit = WeightSuites.isSetUp = true

  override def afterAll(): Unit = WeightSuites.isSetUp = false
}

object WeightSuites {
  @volatile var isSetUp = false
}

@DoNotDiscover
class WeightTest extends AnyFunSuite {
  test("fails")(fail())
}
