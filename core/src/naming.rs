//! Finding a name that is not in use.

/// The first of `wanted`, `numbered(2)`, `numbered(3)` and so on that is free.
pub fn unused_name<T>(wanted: T, numbered: impl Fn(u32) -> T, is_free: impl Fn(&T) -> bool) -> T {
    let (mut name, mut number) = (wanted, 1);
    while !is_free(&name) {
        number += 1;
        name = numbered(number);
    }
    name
}
