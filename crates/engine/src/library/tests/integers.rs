//! The functions of integers at the edges of their domains.

use super::lists::check_with_reading;
use super::{check, refusal};

#[test]
fn a_repunit_is_written_with_a_subscript_unless_the_statement_defines_that_name() {
    check_with_reading("a(n) = 2*R_n + R_3", "113, 133, 333");
    check_with_reading("a(n) = R_{2n} - R_n", "10, 1100");
    check("Numbers k such that R_k is prime", "2, 19, 23");
    check("a(n) = R_n where R_n = 2*n", "2, 4");
    check("a(n) = R_{n+1} where R_{k} = 2*k", "4, 6");
    assert!(refusal("a(n) = R(n)").to_string().contains("unknown function"));
}

#[test]
fn a_word_for_a_kind_of_number_is_a_function_before_a_bracket() {
    check_with_reading("a(n) = 2composite(n) + triangular(n)", "9, 15, 22");
    check("Numbers k such that k composite and composite(k) is odd", "4, 8, 12");
}

#[test]
fn a_subscripted_entry_reads_back() {
    check_with_reading("a(n) = r_n(2) + d_n(4)", "1, 7, 18");
}

#[test]
fn an_entry_is_undefined_outside_its_domain() {
    for call in ["subfactorial(-1)", "Motzkin(1/2)", "Pell(1/2)", "repunit(-1)", "Lah(2, 1/2)"] {
        let error = refusal(&format!("a(n) = {call}")).to_string();
        assert!(error.contains("is not defined"), "{error}");
    }
    for (call, cause) in [
        ("znorder(2, 6)", "common factor"),
        ("znprimroot(8)", "no primitive root"),
        ("length(digits(5, -1))", "a base is"),
        ("length(zeckendorf(-1))", "is not defined"),
    ] {
        assert!(refusal(&format!("a(n) = {call}")).to_string().contains(cause), "{call}");
    }
}

#[test]
fn each_system_of_digits_gives_a_long_number_back() {
    for value in [
        "fromdigits(digits(N, -7), -7)",
        "-fromdigits(balancedternary(-N), 3)",
        "(Sum_{i=1..length(L)} L[i]*i!) where L = reverse(factorialdigits(N))",
        "(Sum_{i=1..length(L)} L[i]*(prime(i) - 1)#) where L = reverse(primorialdigits(N))",
        "(Sum_{i=1..length(L)} L[i]*Fibonacci(i + 1)) where L = reverse(zeckendorf(N))",
    ] {
        check(&format!("a(n) = n - N + {value}; N = 2^(61 + n) - 1"), "1, 2, 3, 4");
    }
}
