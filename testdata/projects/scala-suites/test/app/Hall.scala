package app

import org.scalatest.funsuite.{AnyFunSuite, AsyncFunSuite}
import org.scalatest.{BeforeAndAfterAllConfigMap, ConfigMap, ParallelTestExecution, Suites}
import scala.concurrent.{ExecutionContext, Future}

// Only the first of two suites with one id sees a difference.
class HallRow(crates: Int) extends AnyFunSuite {
  test(s"racks for $crates")(assert(Depot.racks(crates) == crates * 3))

  ignore("later")(())
}

class HallRows extends Suites(new HallRow(4), new HallRow(0))

// It sees a difference only with a config map.
class HallLabels extends AnyFunSuite with BeforeAndAfterAllConfigMap {
  private var crates = 0

  override def beforeAll(config: ConfigMap): Unit = crates = config.getWithDefault("crates", "0").toInt

  test("labels")(assert(Depot.labels(crates) == crates * 5))
}

// The first test checks while the second runs.
class HallDoors extends AsyncFunSuite with ParallelTestExecution {
  override implicit def executionContext: ExecutionContext = ExecutionContext.global

  test("doors")(Future { Thread.sleep(20); assert(Depot.doors(3) == 6) })

  test("waits")(Future { Thread.sleep(60); succeed })
}
