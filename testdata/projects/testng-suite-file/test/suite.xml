<suite name="kitchen" parallel="methods">
  <parameter name="minutes" value="80"/>
  <test name="oven">
    <classes>
      <class name="app.OvenTest"/>
    </classes>
  </test>
</suite>
