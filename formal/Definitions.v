(** What the theorems mean. A reader has to check only this file, and the statement of a theorem.

    The objects are those of Montúfar and Morton, "When does a mixture of products contain a
    product of mixtures?" (2015), whose definitions are cited by number.

    To read Coq: "f x y" is f(x, y), and "fun x => e" is the map x ↦ e. R is the real numbers, Q the
    rationals, and Prop the statements. nat is 0, 1, 2, …, where O is 0 and "S k" is k + 1. A suffix such
    as %nat says which numbers are meant. The signs /\, ~, -> and <-> mean and, not, implies and if and
    only if. A list is [], or a :: rest, and ++ joins two lists. "nth i l d" is item i of l, counted from
    0, or d if l is too short. "map f l" applies f to each item, and "filter" keeps those that pass a test. *)

From Coq Require Export List QArith_base Reals.
Export ListNotations.
Open Scope R_scope.

(** * Sums and products. "seq 0 n" is the list 0, …, n − 1. *)

Fixpoint sum {A} (l : list A) (f : A -> R) := match l with [] => 0 | a :: rest => f a + sum rest f end.
Fixpoint prod {A} (l : list A) (f : A -> R) := match l with [] => 1 | a :: rest => f a * prod rest f end.
Notation "∑ a ∈ l , e" := (sum l (fun a => e)) (at level 45, a name, l at level 10, e at level 45).
Notation "∑ i < n , e" := (sum (seq 0 n) (fun i => e)) (at level 45, i name, n at level 10, e at level 45).
Notation "∏ i < n , e" := (prod (seq 0 n) (fun i => e)) (at level 45, i name, n at level 10, e at level 45).
Notation "∀ a ∈ l , P" := (forall a, In a l -> P) (at level 200, a name, l at level 10).

(** * States. A state is a list of bits, and "states n" lists {0,1}ⁿ in ascending order. *)

Notation state := (list bool).
Declare Scope bits. Delimit Scope bits with bits.
Notation "0" := false : bits.
Notation "1" := true : bits.

Fixpoint states (n : nat) : list state :=
  match n with O => [[]] | S k => map (cons false) (states k) ++ map (cons true) (states k) end.

(** The bit xᵢ as a real number, and the neighbour of x that differs in that bit. *)
Definition bit (x : state) (i : nat) : R := if nth i x false then 1 else 0.
Fixpoint flip (i : nat) (x : state) : state :=
  match i, x with _, [] => [] | O, b :: rest => negb b :: rest | S j, b :: rest => b :: flip j rest end.

(** * Distributions. Only the values of a table on "states n" ever matter. *)

Notation table := (state -> R).
Definition distribution n (p : table) := (∀ x ∈ states n, 0 <= p x) /\ ∑ x ∈ states n, p x = 1.
Definition normalized n (v : table) : table := fun x => v x / (∑ y ∈ states n, v y).

(** The distribution proportional to some rationals, which are given in the order of the states. The
    position of x is the number whose binary digits it lists, and Q2R makes a rational a real. *)
Fixpoint position (x : state) : nat :=
  match x with [] => 0 | b :: rest => (if b then 2 ^ length rest else 0) + position rest end.
Definition listed n (entries : list Q) := normalized n (fun x => Q2R (nth (position x) entries 0%Q)).

(** * Models (Definitions 6 and 7). A model is a property of tables, and includes its limits.
    For mixtures that adds nothing, since they form a compact set. *)

Definition closure n (model : table -> Prop) (p : table) :=
  forall ε, ε > 0 -> exists q, model q /\ ∀ x ∈ states n, Rabs (p x - q x) < ε.

Definition product n (p : table) := exists μ : nat -> R,
  (forall i, 0 <= μ i <= 1) /\ ∀ x ∈ states n, p x = ∏ i < n, (if nth i x false then μ i else 1 - μ i).
Definition mixture n k (p : table) := exists (λ : nat -> R) (q : nat -> table),
  (forall j, 0 <= λ j /\ product n (q j)) /\ ∑ j < k, λ j = 1 /\
  ∀ x ∈ states n, p x = ∑ j < k, λ j * q j x.
Definition Mix n k := closure n (mixture n k).

Definition energy n m (W : nat -> nat -> R) (b c : nat -> R) (x h : state) :=
  (∑ j < m, ∑ i < n, bit h j * W j i * bit x i) + (∑ i < n, b i * bit x i) + (∑ j < m, c j * bit h j).
Definition marginal n m W b c := normalized n (fun x => ∑ h ∈ states m, exp (energy n m W b c x h)).
Definition RBM n m := closure n (fun p => exists W b c, p = marginal n m W b c).

(** RBM(n,m) is a universal approximator. *)
Definition universal n m := forall p, distribution n p -> RBM n m p.

(** The function f belongs to the tropical RBM, which is taken modulo constants. *)
Definition tropical n m (f : state -> R) := exists (W : nat -> nat -> R) (b c : nat -> R) (k : R),
  ∀ x ∈ states n, f x = (∑ i < n, b i * bit x i) + k + ∑ j < m, Rmax 0 ((∑ i < n, W j i * bit x i) + c j).

(** * Supports and modes (Definition 10). "In x l" says that x is in the list l. *)

Definition has_support n (p : table) (words : list state) := ∀ x ∈ states n, p x > 0 <-> In x words.
Definition mode n (p : table) x := In x (states n) /\ forall i, (i < n)%nat -> p x > p (flip i x).
Definition strong_mode n (p : table) x := In x (states n) /\ p x > ∑ i < n, p (flip i x).

(** Some k states, or more, have the property. "NoDup l" says that l has no repetition. *)
Definition as_many_as k (property : state -> Prop) :=
  exists l, NoDup l /\ (length l >= k)%nat /\ ∀ x ∈ l, property x.

(** * Planes (Definition 36). The state x stands for the vertex 2x − 1 of the cube {−1,1}ⁿ. *)

Record plane := { normal : nat -> R; constant : R }.
Definition height n P x := (∑ i < n, normal P i * (2 * bit x i - 1)) + constant P.
Definition misses_vertices n P := ∀ x ∈ states n, height n P x <> 0.
Definition central P := constant P = 0.
Definition any_plane (P : plane) := True.

(** P slices the edge from x along axis i if the heights of its ends have a negative product.
    "Rlt_dec a b" tests a < b. *)
Definition slices n x i P := if Rlt_dec (height n P x * height n P (flip i x)) 0 then true else false.

(** The rules for the number of planes that slice an edge. *)
Definition at_least (t count : nat) := (count >= t)%nat.
Definition exactly (t count : nat) := count = t.
Definition evenly (count : nat) := Nat.Even count /\ count <> O.

(** Some k or fewer planes of a sort, which may repeat, slice each edge of the n-cube as a rule asks. *)
Definition coverable n (sort : plane -> Prop) (rule : nat -> Prop) k := exists planes,
  (length planes <= k)%nat /\ (∀ P ∈ planes, sort P /\ misses_vertices n P) /\
  ∀ x ∈ states n, forall i, (i < n)%nat -> rule (length (filter (slices n x i) planes)).
