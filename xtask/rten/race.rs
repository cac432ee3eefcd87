//! Runs ten seconds of features through our kernels and through rten, and prints the times as JSON.

use std::error::Error;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use cuebake_speech::benchmark::run_network;
use rten::Model;
use rten_tensor::Tensor;
use rten_tensor::prelude::*;

const STEPS: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("name the folder of ONNX models")?);
    let step = |step: usize| {
        std::array::from_fn(|band| (step as f32 * 0.2 + band as f32 * 0.5).sin() - 0.5)
    };
    let features: Vec<[f32; 40]> = (0..STEPS).map(step).collect();
    let (ours, (kernel, work, scores)) = fastest(|| run_network(&features));

    let input = Tensor::from_data(&[1, 1, STEPS, 40], features.as_flattened().to_vec());
    let peer = |name: &str| -> Result<(f64, Tensor<f32>), Box<dyn Error>> {
        let mut options = rten::ModelOptions::with_all_ops();
        let model: Model = options.prepack_weights(true).load_file(folder.join(name))?;
        let (seconds, output) = fastest(|| model.run_one(input.view().into(), None));
        Ok((seconds, output?.try_into()?))
    };
    let ((float, expected), (int8, _)) = (peer("float.onnx")?, peer("int8.onnx")?);
    let differences = expected.iter().zip(scores.as_flattened()).map(|(a, b)| (a - b).abs());
    let difference = differences.fold(0.0, f32::max);

    let [ours_ms, float_ms, int8_ms] =
        [ours, float, int8].map(|seconds| seconds * 1e5 / STEPS as f64);
    let (ours_gmacs, peak_gmacs) = (work as f64 / ours / 1e9, peak() / 1e9);
    println!(
        r#"{{"kernel": "{kernel}", "ours_ms": {ours_ms}, "float_ms": {float_ms}, "int8_ms": {int8_ms},
        "difference": {difference}, "ours_gmacs": {ours_gmacs}, "peak_gmacs": {peak_gmacs}}}"#
    );
    Ok(())
}

fn fastest<T>(work: impl Fn() -> T) -> (f64, T) {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    ((0..50).map(time).fold(f64::MAX, f64::min), work())
}

/// The 16-bit multiply-adds a second of a loop that does nothing else, with AVX2.
#[cfg(target_arch = "x86_64")]
fn peak() -> f64 {
    const ROUNDS: usize = 5_000_000;
    assert!(is_x86_feature_detected!("avx2"));
    // SAFETY: AVX2 is there, and the loop touches only registers that it declares.
    let spin = || unsafe {
        std::arch::asm!(
            "2:", ".rept 12", "vpmaddwd ymm0, ymm1, ymm2", ".endr", "dec rcx", "jnz 2b", "vzeroupper",
            inout("rcx") ROUNDS => _, clobber_abi("C"),
        )
    };
    (ROUNDS * 12 * 16) as f64 / fastest(spin).0
}

#[cfg(not(target_arch = "x86_64"))]
fn peak() -> f64 {
    0.0
}
