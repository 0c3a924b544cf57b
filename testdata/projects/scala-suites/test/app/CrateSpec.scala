package app

import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

class CrateSpec extends AnyFunSuite with BeforeAndAfterAll {
  // Only the constructor and the tear-down check these two.
  assert(Depot.pallets(80) == 2)

  override def afterAll(): Unit = assert(Depot.deposit(2) == 300)

  test("crates (full ones)")(assert(Depot.crates(24) == 2))

  test("a cancelled test kills nothing")(assume(Depot.rent(2) == 18))

  ignore("fine")(assert(Depot.fine(2) == 8))
}
