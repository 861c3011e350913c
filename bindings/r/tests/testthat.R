testthat::test_check("rvf")
