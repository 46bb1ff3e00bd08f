//! The static site's second module: it runs tasks, and so holds the weights.

fn main() {}

#[cfg(target_family = "wasm")]
mod exports {
    use std::sync::LazyLock;

    use js_sys::Function;
    use understudy::{
        app::{Tools, import::Response, task::Order},
        engine::{controller, search::Signals},
        host::unpack::unpacked,
    };
    use wasm_bindgen::prelude::*;

    static TOOLS: LazyLock<Tools> = LazyLock::new(|| Tools::new(unpacked));

    /// It calls `tell` with each product. Only ending its worker stops it. `status` and `problem`
    /// are those of its download.
    #[wasm_bindgen]
    pub fn run(
        order: &str,
        file: Vec<u8>,
        status: Option<u16>,
        problem: Option<String>,
        tell: &Function,
    ) -> Result<(), JsError> {
        let mut order: Order = serde_json::from_str(order)?;
        (order.file, order.response) = (Some(file.into()), Response { status, problem });
        order.run(&TOOLS, &Signals::default(), &mut |product| {
            let text = serde_json::to_string(&product).unwrap_or_default();
            tell.call1(&JsValue::NULL, &text.into()).ok();
        });
        Ok(())
    }

    /// The count of `understudy bench --depth`.
    #[wasm_bindgen]
    pub fn bench(depth: u32) -> f64 {
        controller::bench(depth).nodes as f64
    }
}
