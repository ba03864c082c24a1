//! Times the exact engine beside its baselines, in one run. `docs/performance.md` has the method.
//!
//! `BASELINE_8` and `BASELINE_9` may name programs that count the threshold functions of 8 and of 9
//! inputs. An argument selects the sections whose names contain it.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use zonoset::{Rational, Table, Verdict};

const ZONOSET: &str = env!("CARGO_BIN_EXE_zonoset");

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let sections: [(&str, fn()); 4] = [
        ("count-8", || count(8, 41, 41)),
        ("count-9", || count(9, 11, 1)),
        ("computation-40", computation_40),
        ("member", member),
    ];
    for (name, section) in sections.into_iter().filter(|(name, _)| name.contains(&filter)) {
        println!("{name}");
        section();
    }
}

/// The wall time and output of a whole process.
fn run(program: &str, arguments: &[&str]) -> (f64, String) {
    let start = Instant::now();
    let output = Command::new(program).args(arguments).output().expect("the program starts");
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{program} failed");
    (seconds, String::from_utf8_lossy(&output.stdout).into())
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// The contenders take turns, so that a change in the machine's load meets them all.
fn count(inputs: usize, rounds: usize, baseline_rounds: usize) {
    let baseline = std::env::var(format!("BASELINE_{inputs}")).ok();
    let [mut one, mut two, mut pair, mut theirs] = [const { Vec::new() }; 4];
    for round in 0..rounds {
        let ours = |threads| {
            run(ZONOSET, &["threshold", "count", &inputs.to_string(), "--threads", threads])
        };
        let (seconds, answer) = ours("1");
        one.push(seconds);
        two.push(ours("2").0);
        // Two separate processes show how much a second core can give on this machine.
        pair.push(std::thread::scope(|scope| {
            let other = scope.spawn(|| ours("1").0);
            (ours("1").0 + other.join().expect("it ran")) / 2.0
        }));
        if let Some(program) = baseline.as_ref().filter(|_| round < baseline_rounds) {
            let (seconds, output) = run(program, &[]);
            let functions = answer.split(' ').next().expect("the count comes first");
            assert!(output.contains(functions), "the baseline counts otherwise");
            theirs.push(seconds);
        }
    }
    let (one, two) = (median(one), median(two));
    println!("  one thread   {one:.4} s\n  two threads  {two:.4} s, {:.2}x one thread", one / two);
    println!("  two separate processes reach {:.2}x", 2.0 * one / median(pair));
    if !theirs.is_empty() {
        let theirs = median(theirs);
        println!("  baseline     {theirs:.4} s; one thread is {:.1}x as fast", theirs / one);
    }
}

fn computation_40() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("c.json").display().to_string();
    let mut search: Vec<&str> =
        "cover 5 --slices even --central --planes 6 --threads 1 --cert".split(' ').collect();
    search.push(&file);
    let time = |arguments: &[&str]| median((0..21).map(|_| run(ZONOSET, arguments).0).collect());
    println!("  search, check and write  {:.4} s", time(&search));
    println!("  verify                   {:.4} s", time(&["verify", &file]));
    println!(
        "  certificate              {} bytes",
        std::fs::read(&file).expect("it was written").len()
    );
}

/// The baseline evaluates the same determinants in big rationals.
fn member() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut small = || 1 + i64::from(random.next_u32() % 1000);
    let tables: Vec<[(i64, i64); 8]> =
        (0..200_000).map(|_| [(); 8].map(|()| (small(), small()))).collect();
    let build = |entries: &[(i64, i64); 8]| {
        let weights =
            entries.iter().map(|&(top, bottom)| Rational::new(top, bottom).expect("finite"));
        Table::new(weights.collect()).expect("positive")
    };
    let decide = |table: &Table| Verdict::of(black_box(table)).expect("three bits").is_member();
    let plain = |entries: &[(i64, i64); 8]| {
        let p =
            entries.map(|(top, bottom)| malachite::rational::Rational::from_signeds(top, bottom));
        let sign = |at: usize, row: usize, column: usize| {
            (&p[at] * &p[at + row + column]).cmp(&(&p[at + row] * &p[at + column])) as i8
        };
        let axes = [(4, 2, 1), (2, 4, 1), (1, 4, 2)];
        axes.map(|(axis, row, column)| sign(0, row, column) * sign(axis, row, column) >= 0)
            .contains(&true)
    };
    let built: Vec<Table> = tables.iter().map(build).collect();
    let members = tables.iter().filter(|entries| plain(entries)).count();

    let rate = |verdict: &dyn Fn(usize) -> bool| {
        let round = |_| {
            let start = Instant::now();
            assert_eq!((0..tables.len()).filter(|&i| verdict(i)).count(), members);
            start.elapsed().as_secs_f64()
        };
        tables.len() as f64 / median((0..9).map(round).collect()) / 1e6
    };
    let (ready, whole) = (rate(&|i| decide(&built[i])), rate(&|i| decide(&build(&tables[i]))));
    let baseline = rate(&|i| plain(&tables[i]));
    println!("  tables at hand       {ready:.2} million a second");
    println!(
        "  building each table  {whole:.2} million a second, {:.1}x the baseline",
        whole / baseline
    );
    println!("  baseline             {baseline:.2} million a second");
}
