//! The table's memory: zeros, whose allocation can fail without ending the program.

pub(super) use platform::Clusters;

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::io;

    use memmap2::MmapMut;

    use crate::engine::search::transposition::Cluster;

    /// Mapped, because that costs nothing until it is touched.
    pub struct Clusters(MmapMut);

    impl Clusters {
        pub fn new(count: usize) -> io::Result<Self> {
            let memory = MmapMut::map_anon(count * size_of::<Cluster>())?;
            // Only a hint: the table works without large pages.
            #[cfg(target_os = "linux")]
            memory.advise(memmap2::Advice::HugePage).ok();
            Ok(Self(memory))
        }

        pub fn clear(&mut self) {
            self.0.fill(0);
        }

        #[inline]
        pub(in crate::engine::search) fn get(&self) -> &[Cluster] {
            let count = self.0.len() / size_of::<Cluster>();
            // SAFETY: the map is page-aligned, writable and holds this many clusters; any bits are a
            // valid cluster; and while `self` is shared, the map is reached only through atomics.
            unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), count) }
        }
    }
}

/// WebAssembly has no maps.
#[cfg(target_family = "wasm")]
mod platform {
    use std::io;

    use crate::engine::search::transposition::Cluster;

    pub struct Clusters(Box<[Cluster]>);

    impl Clusters {
        pub fn new(count: usize) -> io::Result<Self> {
            bytemuck::try_zeroed_slice_box(count)
                .map(Self)
                .map_err(|()| io::ErrorKind::OutOfMemory.into())
        }

        pub fn clear(&mut self) {
            bytemuck::fill_zeroes(&mut self.0);
        }

        #[inline]
        pub(in crate::engine::search) fn get(&self) -> &[Cluster] {
            &self.0
        }
    }
}
