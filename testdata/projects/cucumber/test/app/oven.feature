Feature: Oven
  Scenario: Empty
    Then 0 kilos take 0 minutes

  Scenario: A roast
    Then 2 kilos take 80 minutes
