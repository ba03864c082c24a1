//! Which changed claims are true, told without the checker's rules: by logic from the original claim,
//! by evaluating a witness plainly, or by the engine's own search.

use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};
use zonoset::{Options, Question, Rational};

use crate::support::slices;

fn with(claim: &Value, changes: Value) -> Value {
    let mut claim = claim.clone();
    claim.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    claim
}

fn exact(number: &Value) -> Rational {
    number.to_string().trim_matches('"').parse().unwrap()
}

fn floats(list: &Value) -> Vec<f64> {
    let float = |entry: &Value| entry.as_f64().unwrap_or_else(|| exact(entry).to_f64());
    list.as_array().unwrap().iter().map(float).collect()
}

/// The nearest claims that contradict a true one.
pub fn contradictions(kind: &str, claim: &Value) -> Vec<Value> {
    let shifted = |key: &str, by: i64| claim[key].as_i64().map(|value| value + by);
    let counts = |keys: &[&str]| -> Vec<Value> {
        let changes = itertools::iproduct!(keys, [-1, 1]);
        changes.filter_map(|(&key, by)| Some(json!({key: shifted(key, by)?}))).collect()
    };
    let changes = match kind {
        "threshold-count" => counts(&["inputs", "np_classes", "self_dual_classes"]),
        "threshold-test" => counts(&["least_sum"]),
        "most-sliced" => counts(&["sliced"]),
        "covers" => vec![json!({"covers": []})],
        "cuts" => counts(&["cuts", "classes"]),
        "supports" | "faces" => counts(&["orbits", "attained_orbits", "attained_sets"]),
        "dimension" => counts(&["dimension"]),
        "most-modes" | "largest-code" | "rank" => {
            let (below, above) = (shifted("lower", -1), shifted("upper", 1));
            vec![json!({"lower": below, "upper": below}), json!({"lower": above, "upper": above})]
        }
        "chambers" => vec![json!({"chambers": "1"}), json!({"betti": ["1"]})],
        "slicing" => vec![json!({"sliced": shifted("edges", 1)})],
        "universal" | "universal-by-copies" => {
            // So few units have too few parameters.
            let n = claim["bits"].as_i64().unwrap();
            vec![json!({"hidden": ((1 << n) - 1) / (n + 1) - 1})]
        }
        "separation" => vec![json!({"model": claim["misses"]}), json!({"misses": claim["model"]})],
        "divergence" | "projection" => vec![json!({"bounds": ["-1", "-1/1000000000000"]})],
        "least-divergence" | "greatest-divergence" => {
            let [low, high] = floats(&claim["bounds"]).try_into().unwrap();
            let pair = |a: f64, b: f64| [a, b].map(|end| format!("{}/1000000", (end * 1e6) as i64));
            vec![
                json!({"bounds": pair(-1.0, low - 1e-5)}),
                json!({"bounds": pair(high + 1e-5, 99.0)}),
            ]
        }
        "construction" => vec![json!({"bound": "-1/1000000000000"})],
        _ if claim["minimum"] == true => counts(&["planes", "hidden"]),
        _ => vec![],
    };
    let mut plain = claim.clone();
    if let Some(answer) = claim["answer"].as_str() {
        plain.as_object_mut().unwrap().remove("minimum");
        let opposite = with(&plain, json!({"answer": if answer == "yes" { "no" } else { "yes" }}));
        return changes.into_iter().map(|change| with(claim, change)).chain([opposite]).collect();
    }
    changes.into_iter().map(|change| with(claim, change)).collect()
}

/// The engine's answer to the `question` with these keys of the claim. Null if it has none.
fn ask(question: &str, claim: &Value, keys: &str) -> Value {
    let mut asked = json!({"question": question});
    keys.split(' ').for_each(|key| asked[key] = claim[key].clone());
    let options = Options::default().time_limit(Duration::from_secs(60));
    let question = serde_json::from_value::<Question>(asked).ok();
    json!(question.and_then(|question| question.answer(&options).ok()))
}

/// Whether `claim` is shown to be true, given that `known` is.
pub fn is_confirmed(kind: &str, known: &Value, claim: &Value, evidence: &Value) -> bool {
    let alike_but = |keys: &[&str]| {
        claim
            .as_object()
            .unwrap()
            .iter()
            .all(|(key, value)| keys.contains(&&**key) || known[key] == *value)
    };
    let at_most = |a: &Value, b: &Value| !a.is_null() && !b.is_null() && exact(a) <= exact(b);
    let holds = |outer: &Value, inner: &Value| {
        at_most(&outer[0], &inner[0]) && at_most(&inner[1], &outer[1])
    };
    let ends = |of: &Value| json!([of["lower"], of["upper"]]);
    let looser = || alike_but(&["lower", "upper"]) && holds(&ends(claim), &ends(known));
    let looser_bounds = || alike_but(&["bounds"]) && holds(&claim["bounds"], &known["bounds"]);
    let agrees = |question, keys| ask(question, claim, keys)["answer"] == claim["answer"];
    let repeats = |question, keys, found: &str| {
        let answer = ask(question, claim, keys);
        found.split(' ').all(|key| answer[key] == claim[key])
    };
    match kind {
        "threshold-test" => {
            let found = ask(kind, &with(claim, json!({"minimal": true})), "table minimal");
            found["answer"] == claim["answer"]
                && (claim["least_sum"].is_null() || found["least_sum"] == claim["least_sum"])
        }
        "most-sliced" => repeats("slice-max", "dimension planes central coefficients", "sliced"),
        "covers" => {
            let keys = "dimension slices central coefficients planes all";
            let found = ask("cover", &with(claim, json!({"all": true})), keys);
            let orbits = |of: &Value| {
                let classes = of["covers"].as_array().into_iter().flatten();
                classes.map(|class| class["orbit"].as_u64()).sorted().collect_vec()
            };
            let least = || ask("cover", claim, "dimension slices central coefficients");
            orbits(&found) == orbits(claim)
                && (claim["minimum"] != true || least()["minimum"] == claim["planes"])
        }
        "cover" if !claim["coefficients"].is_null() => match claim["minimum"] == true {
            true => {
                ask(kind, claim, "dimension slices central coefficients")["minimum"]
                    == claim["planes"]
            }
            false => agrees(kind, "dimension slices central coefficients planes"),
        },
        "threshold-count" => repeats(kind, "inputs", "functions np_classes self_dual_classes"),
        "cuts" => repeats(kind, "dimension central", "cuts classes sizes"),
        "chambers" => {
            let found = ask(kind, &with(claim, json!({"polynomial": true})), "planes polynomial");
            exact(&found["chambers"]) == exact(&claim["chambers"])
                && floats(&found["betti"]) == floats(&claim["betti"])
        }
        "cover" => is_cover_confirmed(known, claim, evidence),
        "slicing" => {
            let found = ask("slice-check", &with(claim, evidence.clone()), "planes slices");
            let planes = evidence["planes"].as_array().unwrap();
            let central = planes.iter().all(|plane| floats(plane).last() == Some(&0.0));
            ["sliced", "edges"].iter().all(|key| found[key] == claim[key])
                && claim["planes"] == planes.len()
                && claim["dimension"] == floats(&planes[0]).len() - 1
                && (central || claim["central"] == false)
        }
        "member" | "membership" => agrees("member", "model table"),
        "divergence" => looser_bounds() || is_divergence_within(claim, evidence),
        "code" if claim["minimum"] == true => {
            ask("code", claim, "set property")["minimum"] == claim["hidden"]
        }
        "code" => agrees("code", "set property hidden"),
        "modes" => repeats(kind, "table", "modes strong_modes"),
        "most-modes" => looser() || are_modes_confirmed(known, claim, evidence),
        "largest-code" => {
            let model = json!({"model": format!("rbm:{},{}", claim["bits"], claim["hidden"])});
            looser() || holds(&ends(claim), &ends(&ask(kind, &model, "model")))
        }
        "rank" => looser() || holds(&ends(claim), &ends(&ask(kind, claim, "table"))),
        "support" => agrees("supports", "model set"),
        "supports" => repeats(kind, "model", "orbits attained_orbits attained_sets missing"),
        "face" => agrees("faces", "model set"),
        "faces" => repeats(kind, "model", "orbits f_vector"),
        "separation" => {
            let pair = json!({"outer": claim["model"], "inner": claim["misses"]});
            ask("contains", &pair, "outer inner")["answer"] == "no"
        }
        "independence" => {
            let empty = claim["first"] == json!([]) || claim["second"] == json!([]);
            (empty && claim["answer"] == "yes") || agrees(kind, "table first second given")
        }
        "inequality" => agrees("holds", "model inequality given"),
        "dimension" => repeats(kind, "model", "dimension") || is_full(claim, known),
        "tropical-dimensions" => ask(kind, claim, "bits")["answer"] == "yes",
        "universal" | "universal-by-copies" => {
            let model = format!("rbm:{},{}", claim["bits"], claim["hidden"]);
            (alike_but(&["hidden"]) && at_most(&known["hidden"], &claim["hidden"]))
                || ask("universal", &json!({"model": model}), "model")["answer"] == "yes"
        }
        "construction" => {
            let n = claim["states"].as_array().unwrap().len();
            let entries = claim["table"].as_array().unwrap().iter().enumerate();
            let table: Value = entries.map(|(x, p)| (format!("{x:0n$b}"), p.clone())).collect();
            let model = format!("rbm:{n},{}", claim["hidden"]);
            let plain = json!({"model": model, "table": table, "bounds": [0, claim["bound"]]});
            is_divergence_within(&plain, &json!({"rbm": evidence}))
        }
        "projection" => looser_bounds() || is_projection_confirmed(claim),
        "least-divergence" => looser_bounds() || is_least_confirmed(claim),
        "greatest-divergence" => {
            let table = |of: &Value| json!({"model": of["model"], "table": of["table"]});
            let own = ask("project", &table(claim), "model table");
            let most = ask("farthest", claim, "model")["divergence"].as_f64();
            at_most(&claim["bounds"][0], &own["divergence_bounds"][1])
                && most.is_some_and(|most| most <= exact(&claim["bounds"][1]).to_f64() + 1e-9)
        }
        _ => panic!("no rule for {kind}"),
    }
}

/// More units leave a model that fills the simplex as it is.
fn is_full(claim: &Value, known: &Value) -> bool {
    let (n, size) = sizes(claim);
    claim["dimension"] == (1 << n) - 1 && n == sizes(known).0 && size >= 1 << n
}

fn sizes(claim: &Value) -> (usize, u64) {
    let (_, n, size) = claim["model"].as_str().unwrap().split([':', ',']).collect_tuple().unwrap();
    (n.parse().unwrap(), size.parse().unwrap())
}

/// The fewest slices that a rule asks for, and whether it allows so many.
fn rule(claim: &Value) -> (usize, impl Fn(usize) -> bool) {
    let text = claim["slices"].as_str().unwrap();
    let (name, times) =
        text.split_once(':').map_or((text, 2), |(name, t)| (name, t.parse().unwrap()));
    let allows = move |count: usize| match name {
        "at-least" => count >= times,
        "exactly" => count == times,
        _ => count > 0 && count.is_multiple_of(2),
    };
    (times, allows)
}

fn is_cover_confirmed(known: &Value, claim: &Value, evidence: &Value) -> bool {
    let number = |of: &Value, key: &str| of[key].as_u64().unwrap() as usize;
    let (n, k, (times, allows)) =
        (number(claim, "dimension"), number(claim, "planes"), rule(claim));
    let covers = || {
        let planes: Vec<Vec<i64>> = serde_json::from_value(evidence["planes"].clone()).unwrap();
        let fits =
            |plane: &Vec<i64>| plane.len() == n + 1 && (claim["central"] == false || plane[n] == 0);
        planes.len() <= k && planes.iter().all(fits) && slices(n, &planes).into_iter().all(&allows)
    };
    // A cover as claimed would give one, on a face, of the kind that is known not to exist.
    let refuted = |k: usize| {
        let known_k = number(known, "planes") - usize::from(known["minimum"] == true);
        let within = match known["central"] == true {
            true => claim["central"] == true && known["dimension"] == n,
            false => number(known, "dimension") <= n,
        };
        let stricter = (1..=k).filter(|&count| allows(count)).all(rule(known).1);
        let denies = known["answer"] == "no" || known["minimum"] == true;
        let asked = with(
            claim,
            json!({"planes": k, "dimension": if claim["central"] == true { n } else { n.min(5) }}),
        );
        k < times
            || (denies && within && stricter && k <= known_k)
            || ask("cover", &asked, "dimension slices central planes")["answer"] == "no"
            || ask(
                "cover",
                &with(&asked, json!({"dimension": n})),
                "dimension slices central planes",
            )["answer"]
                == "no"
    };
    match claim["answer"] == "yes" {
        true => covers() && (claim["minimum"] != true || refuted(k - 1)),
        false => refuted(k),
    }
}

/// The engine's table of a point, if that is in the claim's model.
fn table_of(point: &Value, claim: &Value) -> Option<Value> {
    let parameters = match point.get("rbm") {
        Some(rbm) => with(rbm, json!({"form": "multiplicative"})),
        None => point["mixture"].clone(),
    };
    let model = serde_json::from_value::<zonoset::Parameters>(parameters.clone()).ok()?.model();
    let found = ask("distribution", &json!({"parameters": parameters}), "parameters");
    (json!(model) == claim["model"]).then(|| found["probabilities"].clone())
}

fn is_divergence_within(claim: &Value, point: &Value) -> bool {
    table_of(point, claim).is_some_and(|q| {
        let (q, table) = (floats(&q), claim["table"].as_object().unwrap());
        let p = floats(&table.values().cloned().collect());
        let total: f64 = p.iter().sum();
        let term = |(state, p): (&String, &f64)| {
            p / total * (p / total / q[usize::from_str_radix(state, 2).unwrap()]).log2()
        };
        let divergence: f64 = table.keys().zip(&p).filter(|pair| *pair.1 > 0.0).map(term).sum();
        let bounds = floats(&claim["bounds"]);
        (bounds[0] - 1e-12..=bounds[1] + 1e-12).contains(&divergence)
    })
}

/// Whether the best point of a thorough fit lies within the bounds.
fn is_least_confirmed(claim: &Value) -> bool {
    let found = ask("fit", &with(claim, json!({"starts": 300})), "model table starts");
    let Some(divergence) = found["divergence"].as_f64() else { return false };
    let holds = |bounds: &Value, value: f64| {
        let bounds = floats(bounds);
        (bounds[0] - 1e-6..=bounds[1] + 1e-6).contains(&value)
    };
    let weights = floats(&claim["table"].as_object().unwrap().values().cloned().collect());
    let total: f64 = weights.iter().sum();
    let saturated: f64 = weights.iter().filter(|&&w| w > 0.0).map(|w| w * (w / total).ln()).sum();
    let likelihood = saturated - total * divergence * std::f64::consts::LN_2;
    holds(&claim["bounds"], divergence)
        && claim.get("log_likelihood").is_none_or(|bounds| holds(bounds, likelihood))
}

fn are_modes_confirmed(known: &Value, claim: &Value, evidence: &Value) -> bool {
    let ((n, size), strong) = (sizes(claim), claim["strong"] == true);
    let Some(table) = table_of(&evidence["point"], claim) else { return false };
    let found = ask("modes", &json!({"table": table}), "table");
    let count = found[if strong { "strong_modes" } else { "modes" }].as_array().unwrap().len();
    let products = if evidence["point"]["rbm"].is_null() { size } else { 1 << size };
    let mut most = (1 << (n - 1)).min(if strong { products } else { u64::MAX });
    if claim["model"] == known["model"] && (strong || known["strong"] == false) {
        most = most.min(known["upper"].as_u64().unwrap());
    }
    claim["lower"].as_u64() <= Some(count as u64) && claim["upper"].as_u64() >= Some(most)
}

fn is_projection_confirmed(claim: &Value) -> bool {
    let family = claim["family"].get("model").unwrap_or(&claim["family"]);
    let found = ask("project", &with(claim, json!({"model": family})), "model table");
    let (bounds, radius) = (floats(&claim["bounds"]), exact(&claim["radius"]).to_f64());
    let is_listed = |projection: &Value| {
        let entries = projection["probabilities"].as_array().unwrap().iter();
        let point = floats(&entries.map(|entry| entry.get(0).unwrap_or(entry).clone()).collect());
        claim["centres"].as_array().unwrap().iter().map(floats).any(|centre| {
            let apart: f64 = point.iter().zip(&centre).map(|(a, b)| (a - b).abs()).sum();
            centre.len() == point.len() && apart <= radius + 1e-6
        })
    };
    found["divergence"].as_f64().is_some_and(|d| (bounds[0] - 1e-9..=bounds[1] + 1e-9).contains(&d))
        && found["projections"].as_array().unwrap().iter().all(is_listed)
}
