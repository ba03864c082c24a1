use super::*;

/// Local search usually finds a cover first, which would hide a search that prunes too much.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_search_alone_finds_a_cover_of_each_least_size_and_none_below() {
    let rules =
        [Rule::AtLeast(1), Rule::AtLeast(2), Rule::Exactly(1), Rule::Exactly(2), Rule::Even];
    let job = Job::default();
    for (dimension, central, least) in [
        (3, false, &[3, 4, 3, 4, 4][..]),
        (4, false, &[4, 6, 4, 6, 6]),
        (5, true, &[5, 7, 5, 8]),
        (5, false, &[5, 7]),
    ] {
        let catalogue =
            Catalogue::<3>::new(Problem::new(dimension, central, Rule::Even), &job).unwrap();
        // Four planes on the affine 5-cube take seconds to refute, and `tests/` does that.
        let slow = usize::from(dimension == 5 && !central);
        for (rule, &least) in rules.into_iter().zip(least).skip(slow) {
            let search =
                |size| search::search(&catalogue, rule, size, Goal::Cover, u64::MAX, &job).unwrap();
            // Seven central planes for `exactly:2` test the parity lemma.
            assert!(matches!(search(least - 1), Outcome::Refuted(_)), "{dimension} {rule}");
            let Outcome::Found(cuts) = search(least) else { panic!("{dimension} {rule}") };
            for edge in 0..catalogue.edge_count() {
                let count =
                    cuts.iter().filter(|&&cut| catalogue.sliced[cut as usize].has(edge)).count();
                assert_eq!(rule.distance(count), 0);
            }
        }
    }
}
