//! Numbers that are constants in a release, and UCI options in a build with the `tuning` feature.

/// Each entry is a default, then how far `scripts/spsa.py` moves it either way in a trial.
macro_rules! tunable {
    ($($(#[$doc:meta])* $name:ident = $default:expr, $step:expr;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tuning")]
                return values::$name.get();
                #[cfg(not(feature = "tuning"))]
                $default
            }
        )*

        #[cfg(feature = "tuning")]
        #[expect(non_upper_case_globals, reason = "each is named after its function")]
        mod values {
            use super::super::tunable::Tunable;
            $(pub static $name: Tunable = Tunable::new(stringify!($name), $default, $step);)*
        }

        #[cfg(feature = "tuning")]
        pub static TUNABLES: &[&super::tunable::Tunable] = &[$(&values::$name),*];
    };
}

pub(super) use tunable;

#[cfg(feature = "tuning")]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub step: i32,
    value: std::sync::atomic::AtomicI32,
}

#[cfg(feature = "tuning")]
impl Tunable {
    pub const fn new(name: &'static str, default: i32, step: i32) -> Self {
        Self { name, default, step, value: std::sync::atomic::AtomicI32::new(default) }
    }

    #[inline(always)]
    pub fn get(&self) -> i32 {
        self.value.load(std::sync::atomic::Ordering::Relaxed)
    }

    pub fn set(&self, value: i32) {
        self.value.store(value, std::sync::atomic::Ordering::Relaxed);
    }
}
