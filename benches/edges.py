"""Every command at the edges of its limits, with `--time-limit 1` and 4 GB of address space.

Usage: python benches/edges.py target/release/zonoset [PART OF A COMMAND]

It fails if a command crashes, or if a search takes over 2 s beside the check of its certificate.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ENGINE = os.path.abspath(sys.argv[1])
KILOBYTES = 4_000_000
ALLOWED_SECONDS = 2.0
GIVE_UP_SECONDS = 120

# The words in capitals are files, which `write_inputs` makes.
SEARCHES = """
threshold count 10
threshold count 8 --method lp
threshold list 9
threshold list 8 --method lp --classes
chambers resonance:12
chambers threshold:12 --polynomial
cuts 7
cuts 7 --method lp
cover 6 --slices at-least:2
cover 6 --slices even --central
cover 6 --slices at-least:1 --planes 6 --all
slice max 7 --planes 5 --coefficients 3
cover 12 --slices at-least:63
cover 12 --slices exactly:63 --effort 1e6
cover 12 --slices even --planes 1000000
slice search 15 --planes 12 --effort 1e6
slice search 15 --planes 255 --slices at-least:63
slice search 15 --planes 255 --slices exactly:63 --ties 9
slice check PLANES
holds rbm:8,32 'p00000000*p01111111*p10101010 <= 1/27' --effort 1e6
holds mix:4,32 '(p0000+p0011+p0101+p1001)^16*p1111^16 < 1e-9' --given 'p0110 >= p1100' --effort 1e6
member rbm:6,2 SPARSE6 --effort 1e6
member rbm:12,8 TABLE12
member rbm:12,300 TABLE12 --effort 1e6
member rbm:12,1048576 TABLE12
member rbm:6,10 TABLE6 --effort 1e6
member rbm:6,5 SPARSE6 --effort 1e6
member mix:12,64 TABLE12
member mix:12,2047 TABLE12
member mix:6,10 TABLE6 --effort 1e6
member trop:6,8 TABLE6 --effort 1e6
member trop:12,16 TABLE12
member trop:12,1048576 TABLE12
member rbm:12,8 LONG12
rank TABLE6 --effort 1e6
rank TABLE12
contains rbm:12,300 mix:12,2000
contains mix:12,2000 rbm:12,300
contains rbm:6,9 mix:6,10 --effort 1e6
contains trop:12,300 trop:12,1048576
universal rbm:7,16 --effort 1e6
universal rbm:7,38 --afresh --effort 1e6
universal rbm:12,700
universal rbm:16,4100
universal rbm:12,1048576
dim rbm:14,1100
dim rbm:20,11
dim mix:12,320
dim mix:20,1
dim trop:14
dim --at RBM12
construct TABLE14
construct TABLE14 --error 1e-12
construct TERNARY --states 3,3,3,3,3,3,3,3 --hidden-states 36
project rbm:16,0 TABLE16
project rbm:12,1048576 TABLE12
project mix:12,32 TABLE12
project mix:12,2 TABLE12
project mix:12,4 TABLE12 --gap 1e-9
farthest mix:4,7 --prove
fit mix:16,1..100 TABLE16
project PIECES TABLE5
farthest rbm:12,0 --starts 10000
farthest rbm:6,10 --starts 10000
farthest mix:6,31
estimate rbm:12,0 --samples 10000000
estimate rbm:3,2 --samples 10000000
estimate rbm:6,10 --samples 10000000
estimate mix:6,31 --alpha 0.1
code parity:16
code parity:16 --hidden 16 --effort 1e6
code parity:7 --property pr --hidden 8 --effort 1e6
code parity:7 --property sp --hidden 8 --effort 1e6
code parity:16 --property sm --hidden 16
code SET16 --property pr-at-least --hidden 16
code SET16 --property sp
code SET6 --property in-ltc --hidden 5 --effort 1e6
modes max rbm:16,15 --strong --effort 1e6
modes max rbm:16,16 --strong
modes max rbm:6,5 --strong --effort 1e6
modes max rbm:12,16
modes max rbm:12,8 --effort 1e6
modes max mix:12,64 --effort 1e6
modes max mix:12,64 --strong
modes code rbm:16,15 --effort 1e6
modes code rbm:16,16
supports rbm:5,5
supports rbm:5,16
supports mix:5,12
supports mix:5,64
supports rbm:6,8 --sample 1048576
supports mix:5,12 --sample 1048576
supports rbm:16,16 --set SET16
supports rbm:6,8 --set SET6 --effort 1e6
supports rbm:3,2 --joint
supports rbm:6,6 --joint --set SET12
regions RBM3
polytope --bits 4 --at-least 4
polytope --bits 5 --at-least 8 --strong
polytope parity:8 --strong
fit rbm:12,100000 parity
fit rbm:12,100000 parity --method em
fit rbm:12,100000 parity --method gradient
fit rbm:3,1000000 parity
fit rbm:3,30000000 parity
fit rbm:24,24 DATA24
fit rbm:24,5000 DATA24 --method lbfgs
fit rbm:24,5000 DATA24
fit rbm:16,116 TABLE16 --method natural
fit rbm:16,14 TABLE16 --starts 4000000000 --hops 1000000
fit rbm:784,5000 DATA784
fit rbm:784,127000 DATA784
fit rbm:784,1000 DATA784 --batch 65536
fit rbm:784,100 DATA784 --method tempering --temperatures 2000 --steps 1000
fit mix:12,100000 parity
fit mix:16,2000 TABLE16
fit mix:3,30000000 parity
crosscheck rbm:8,8
crosscheck rbm:15,1
sample RBM784 --count 1000000000
sample RBM784 --count 1 --chains 100000 --burn-in 1000000
sample RBM24 --count 10 --method exact
sample RBM3 --count 100 --method tempering --temperatures 64 --chains 1000
reproduce --full
"""

# These have no search to cut short, so only their memory is bounded.
EVALUATIONS = """
threshold test TRUTH20
modes of TABLE20
independent TABLE20 1,2,3,4,5,6,7 8,9,10,11,12,13 --given 14,15,16,17,18,19,20
transform TABLE20
transform TABLE20 --log
distribution RBM20
partition RBM24
infer RBM784 --up STATE784
convert RBM16 --to mixture
orthants RBM16
bounds universal 1..128
bounds mixture 1..128 1..32
bounds divergence 1..128 1..32
bounds interactions 97..128 1..97
export rbm:8,1 --to singular
plot mixtures --bits 48 --hidden 48 --out figure.svg
"""


def bits(count: int) -> str:
    return f"{random.getrandbits(count):0{count}b}"


def rbm(visible: int, hidden: int) -> str:
    def row(length: int) -> list[float]:
        return [round(random.gauss(0, 0.3), 3) for _ in range(length)]

    matrix = [row(visible) for _ in range(hidden)]
    return json.dumps({"weights": matrix, "visible_bias": row(visible), "hidden_bias": row(hidden)})


def wall() -> list[int]:
    entries = [1, 1, -1, -1] + [0] * 28
    random.shuffle(entries)
    return [*entries, 0]


def write_inputs() -> None:
    lines: dict[str, list[object]] = {
        **{
            f"TABLE{n}": [random.randint(1, 99) for _ in range(2**n)]
            for n in (5, 6, 12, 14, 16, 20)
        },
        **{f"DATA{n}": [bits(n) for _ in range(2000)] for n in (24, 784)},
        **{f"SET{n}": list({bits(n) for _ in range(2 ** (n - 1))}) for n in (6, 12, 16)},
        **{
            f"RBM{n}": [rbm(n, m)]
            for n, m in [(3, 230), (12, 300), (16, 16), (20, 20), (24, 60), (784, 500)]
        },
        "LONG12": [random.randint(1, 10**100) for _ in range(2**12)],
        "SPARSE6": [random.choice([0, 2, 3]) for _ in range(64)],
        "TERNARY": [random.randint(1, 99) for _ in range(3**8)],
        "TRUTH20": ["".join(str(int(x.bit_count() > 10)) for x in range(2**20))],
        "PLANES": [
            " ".join([*(str(2 * random.randint(-9, 9)) for _ in range(20)), "1"])
            for _ in range(10_000)
        ],
        "PIECES": [
            json.dumps(
                {"pieces": [{"inequalities": [wall() for _ in range(12)]} for _ in range(64)]}
            )
        ],
    }
    for name, content in lines.items():
        Path(name).write_text("".join(f"{line}\n" for line in content))


@dataclass
class Run:
    code: int
    seconds: float
    megabytes: int
    errors: str


def run(line: str) -> Run:
    limits = f"ulimit -v {KILOBYTES}; exec /usr/bin/time -o peak -f %M timeout {GIVE_UP_SECONDS}"
    start = time.perf_counter()
    ended = subprocess.run(
        ["bash", "-c", f'{limits} "$0" {line} > output', ENGINE],
        check=False,
        stderr=subprocess.PIPE,
        text=True,
    )
    seconds, peak = time.perf_counter() - start, int(Path("peak").read_text().split()[-1])
    return Run(ended.returncode, seconds, peak // 1024, ended.stderr)


def seconds_to_check(line: str) -> float:
    """Of the certificate that the command writes, if it writes one."""
    Path("certificate").unlink(missing_ok=True)
    run(f"{line} --time-limit 1 --cert certificate")
    return run("verify certificate").seconds if Path("certificate").exists() else 0.0


def is_within_limits(line: str, is_search: bool) -> bool:
    found = run(f"{line.replace('STATE784', bits(784))} --time-limit 1 --json")
    is_late = is_search and found.seconds > ALLOWED_SECONDS
    checking = seconds_to_check(line) if is_late and found.code in (0, 3) else 0.0
    if found.code not in (0, 3) and not (found.code == 2 and "limit" in found.errors):
        verdict = f"FAILED: {found.errors.strip()[:100]}"
    elif is_late and found.seconds - checking > ALLOWED_SECONDS:
        verdict = "LATE"
    else:
        verdict = ""
    cost = f"{found.seconds:.2f} s | {checking:.2f} s | {found.megabytes} MB"
    print(f"| `{line}` | {found.code} | {cost} | {verdict}", flush=True)
    return not verdict


random.seed(0)
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    write_inputs()
    print("| Command | Exit code | Time | Of that, the check | Memory |")
    verdicts = [
        is_within_limits(line, is_search=lines is SEARCHES)
        for lines in (SEARCHES, EVALUATIONS)
        for line in lines.strip().splitlines()
        if "".join(sys.argv[2:]) in line
    ]
print(f"{sum(verdicts)} of {len(verdicts)} kept within the limits")
sys.exit(not all(verdicts))
