package p;

@interface Test {}
@Test @interface FastCheck {}

class ATest {
    @Test void runs() { new Object() {}; }
    static class StaticTest { @Test void runs() {} }
    static class Fixture {}
    class InnerTest { @Test void runs() {} }
}
class BTests {}
class CTestCase {}
class TestD {}

abstract class AbstractTest { @Test void runs() {} }
interface ContractTest {}
class Helper {}

class Inherits extends AbstractTest {}
class Composed { @FastCheck void runs() {} }
class OnlyNested { class Inner { @Test void runs() {} } }
