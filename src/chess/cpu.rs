//! Runs hot code with the best instructions that the processor has, in a build that runs on any.

/// The instructions that a piece of code is compiled for. All give the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    Portable,
    /// With the bit instructions that came with it.
    #[cfg(target_arch = "x86_64")]
    Avx2(Detected),
    #[cfg(target_arch = "x86_64")]
    Avx512(Detected),
}

/// Only this module makes one, so no other can name instructions that the processor lacks.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detected(());

impl Instructions {
    /// Those that this processor has, best last.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Self::Avx2(Detected(()))),
            // Processors too old for VBMI2 slow their clock for 512-bit work.
            #[cfg(target_arch = "x86_64")]
            (x86::has_avx2()
                && is_x86_feature_detected!("avx512vbmi2")
                && is_x86_feature_detected!("avx512vnni"))
            .then_some(Self::Avx512(Detected(()))),
        ]
        .into_iter()
        .flatten()
    }

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    /// Only what is inlined into `work` is compiled for them.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => portable(work),
            // SAFETY: `available` saw that this processor has the features.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => unsafe { x86::avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => unsafe { x86::avx512(work) },
        }
    }
}

/// Without the instruction for it, `mul_add` is a slow call.
#[inline(always)]
pub fn fused(first: f32, second: f32, addend: f32) -> f32 {
    if cfg!(target_feature = "fma") {
        first.mul_add(second, addend)
    } else {
        first * second + addend
    }
}

/// As [`Instructions::run`], for code that gains nothing from vectors wider than AVX2's.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::has_avx2() {
        // SAFETY: the processor has the features.
        return unsafe { x86::avx2(work) };
    }
    portable(work)
}

/// Asks for memory that will soon be read.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[inline(never)]
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static HAS_AVX2: AtomicBool = AtomicBool::new(false);

    /// One load once the answer is yes.
    #[inline(always)]
    pub fn has_avx2() -> bool {
        HAS_AVX2.load(Relaxed) || detect_avx2()
    }

    #[cold]
    fn detect_avx2() -> bool {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        if has_all {
            HAS_AVX2.store(true, Relaxed);
        }
        has_all
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[inline(never)]
    pub fn avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx512vbmi2,avx512vnni,bmi1,bmi2,lzcnt,popcnt")]
    #[inline(never)]
    pub fn avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
