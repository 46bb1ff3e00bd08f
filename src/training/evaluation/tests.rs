use super::*;
use crate::chess::board::tests::random_games;

/// Runs of positions that follow each other, labelled by their material.
fn samples() -> Vec<Sample> {
    let mut bytes = Vec::new();
    for (mut position, moves) in random_games(2) {
        for moves in moves.chunks(8).take(8) {
            let mut run = Vec::new();
            for &mv in moves {
                position.make(mv);
                run.push(Sample::new(&position, position.material_lead(position.turn()) as i16));
            }
            Sample::write_run(run, &mut bytes).unwrap();
        }
    }
    bytemuck::pod_collect_to_vec(&bytes)
}

fn untrained() -> Trainer {
    let mut trainer = Trainer::new(Weights::random(&mut Xoshiro256PlusPlus::seed_from_u64(1)), 0.0);
    trainer.learners.truncate(1);
    trainer.weights.quantise(&mut trainer.network);
    trainer
}

#[test]
fn runs_give_the_gradient_of_their_samples_taken_singly() {
    let (samples, mut together, mut singly) = (samples(), untrained(), untrained());
    let loss = together.learn(&mut stream::runs(&samples));
    assert!((loss - singly.learn(&mut samples.chunks(1).collect::<Vec<_>>())).abs() < 1e-4);
    let [together, singly] =
        [&mut together, &mut singly].map(|trainer| flat(&mut *trainer.learners[0].gradient));
    let (mut error, mut size) = (0.0, 0.0);
    for (together, singly) in together.iter().zip(singly.iter()) {
        error += (together - singly).abs();
        size += singly.abs();
    }
    assert!(error < 0.02 * size, "{error} of {size}");
}

#[test]
fn a_step_lowers_the_loss_and_a_checkpoint_restores_it() {
    let (samples, mut trainer, mut resumed) = (samples(), untrained(), untrained());
    let before = trainer.learn(&mut stream::runs(&samples)) / samples.len() as f64;
    trainer.step(0.002);
    assert!(trainer.mean_loss(&samples) < 0.9 * before);

    let folder = tempfile::tempdir().unwrap();
    trainer.save(&folder.path().join("checkpoint")).unwrap();
    resumed.resume(&folder.path().join("checkpoint")).unwrap();
    assert!(resumed.adam.steps == 1 && resumed.state() == trainer.state());
}

#[test]
fn narrow_training_leaves_the_wide_layers_as_they_are() {
    let (samples, before) = (samples(), untrained().network);
    let mut trainer = Trainer { is_narrow: true, ..untrained() };
    let loss = trainer.learn(&mut stream::runs(&samples)) / samples.len() as f64;
    trainer.step(0.01);
    assert!(trainer.mean_loss(&samples) < loss);
    assert!(trainer.network.inputs == before.inputs);
    for (stack, before) in trainer.network.stacks.iter().zip(&before.stacks) {
        assert!(stack.first == before.first);
    }
}

#[test]
fn a_network_is_mixed_in_by_its_share() {
    let mut trainer = untrained();
    let before = f32::from(trainer.network.hidden_bias.0[0]);
    trainer.mix_in(&mut bytemuck::zeroed_box(), 0.25);
    assert_eq!(f32::from(trainer.network.hidden_bias.0[0]), (0.75 * before).round());
}

#[test]
fn a_result_draws_the_target_towards_it() {
    use std::cmp::Ordering::*;

    let level = Sample::new(&Default::default(), 0);
    let slope = |sample: Sample, share| backward::loss_and_slope(0.0, &sample, share).1;
    assert!(slope(level.with_result(Greater), 0.2) < 0.0);
    assert!(slope(level.with_result(Less), 0.2) > 0.0);
    assert_eq!(slope(level.with_result(Equal), 0.2), 0.0);
    assert_eq!(slope(level.with_result(Greater), 0.0), 0.0);
    assert_eq!(slope(level, 1.0), 0.0);
}

#[test]
fn every_input_that_a_game_turns_on_has_weights() {
    let network = untrained().network;
    for sample in samples() {
        for side in Color::ALL {
            let view = View::new(side.index(), sample.king(side));
            for (piece, square) in sample.pieces() {
                assert_ne!(network.inputs[view.bucket()][view.input(piece, square)], [0; _]);
            }
        }
    }
    assert_eq!(network.inputs[0][0], [0; _]);
}
