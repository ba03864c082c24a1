(** The states of the cube, and functions on them. *)

From Coq Require Import FinFun.
From Zonoset Require Export Sums.

Lemma in_states n x : In x (states n) <-> length x = n.
Proof.
  revert x. induction n as [| n IH]; intros x; simpl.
  - destruct x; simpl; intuition discriminate.
  - rewrite in_app_iff, !in_map_iff. split.
    + intros [(y & <- & ?%IH) | (y & <- & ?%IH)]; simpl; congruence.
    + destruct x as [| [] y]; intros [= H%IH]; eauto.
Qed.

Lemma states_distinct n : NoDup (states n).
Proof.
  induction n as [| n IH]; simpl; [repeat constructor; auto |].
  assert (ones : NoDup (map (cons true) (states n))) by (apply Injective_map_NoDup; congruence).
  revert ones. generalize (states n) at 1 3. intros l ones.
  induction IH as [| x k fresh]; simpl; [assumption | constructor; [| assumption]].
  rewrite in_app_iff, !in_map_iff. now intros [(y & [= ->] & ?) | (y & [=] & _)].
Qed.

Lemma states_count n : length (states n) = (2 ^ n)%nat.
Proof. induction n; simpl; [| rewrite app_length, !map_length]; lia. Qed.

Definition origin n : state := repeat false n.
Definition opposite : state -> state := map negb.

Lemma origin_in n : In (origin n) (states n).
Proof. apply in_states, repeat_length. Qed.

Lemma flip_in n i x : In x (states n) -> In (flip i x) (states n).
Proof. rewrite !in_states. intros <-. revert i. induction x; intros []; simpl; auto. Qed.

Lemma opposite_in n x : In x (states n) -> In (opposite x) (states n).
Proof. unfold opposite. now rewrite !in_states, map_length. Qed.

Lemma cons_in n b x : In x (states n) -> In (b :: x) (states (S n)).
Proof. rewrite !in_states. simpl. auto. Qed.

#[export] Hint Resolve origin_in flip_in opposite_in cons_in : core.

Lemma nth_flip x i j :
  (i < length x)%nat -> nth j (flip i x) false = xorb (i =? j)%nat (nth j x false).
Proof.
  revert i j. induction x as [| b x IH]; intros [| i] [| j] H; simpl in H; try lia;
    cbn [flip nth Nat.eqb]; rewrite ?xorb_false_l; auto. apply IH. lia.
Qed.

Lemma nth_opposite x i : (i < length x)%nat -> nth i (opposite x) false = negb (nth i x false).
Proof. revert i. induction x as [| b x IH]; intros [| i] H; simpl in *; auto; try lia. apply IH. lia. Qed.

Lemma opposite_twice x : opposite (opposite x) = x.
Proof. induction x as [| [] x IH]; simpl; congruence. Qed.

(** Summing a product of one factor for each bit. *)
Lemma sum_of_factors n (g : nat -> bool -> R) :
  ∑ x ∈ states n, ∏ i < n, g i (nth i x false) = ∏ i < n, (g i false + g i true).
Proof.
  revert g. induction n as [| n IH]; intros g; [simpl; ring |].
  cbn [states]. rewrite sum_app, !sum_map, <- sum_plus, prod_succ.
  rewrite <- (IH (fun i => g (S i))), <- sum_scale.
  apply sum_ext. intros x _. rewrite !prod_succ. simpl. ring.
Qed.

(** * For the checkers *)

Fixpoint same (x y : state) : bool :=
  match x, y with
  | [], [] => true
  | true :: x, true :: y | false :: x, false :: y => same x y
  | _, _ => false
  end.

Lemma same_spec x y : same x y = true <-> x = y.
Proof.
  revert y. induction x as [| [] x IH]; intros [| [] y]; simpl; rewrite ?IH; split; congruence.
Qed.

Definition among (l : list state) x := existsb (same x) l.

Lemma among_spec l x : among l x = true <-> In x l.
Proof.
  unfold among. rewrite existsb_exists. setoid_rewrite same_spec.
  split; [now intros (y & ? & ->) | eauto].
Qed.

(** The state whose bits are the binary digits of a number. *)
Fixpoint digits n (number : Z) : state :=
  match n with O => [] | S k => Z.testbit number (Z.of_nat k) :: digits k number end.

Lemma digits_in n number : In (digits n number) (states n).
Proof. apply in_states. induction n; simpl; auto. Qed.

#[export] Hint Resolve digits_in : core.

(** The same function, with its 2ⁿ values computed once. *)
Fixpoint memo {A} n (f : state -> A) : state -> A :=
  match n with
  | O => let value := f [] in fun _ => value
  | S k =>
    let low := memo k (fun x => f (false :: x)) in
    let high := memo k (fun x => f (true :: x)) in
    fun x => match x with true :: y => high y | false :: y => low y | [] => low [] end
  end.

Lemma memo_spec {A} n (f : state -> A) : ∀ x ∈ states n, memo n f x = f x.
Proof.
  intros x <-%in_states. revert f. induction x as [| [] x IH]; intros f; simpl; now rewrite ?IH.
Qed.

(** A map that permutes and negates bits. The entry (k, negated) at place i makes bit i of the image. *)
Notation recipe := (list (nat * bool)).
Definition act (σ : recipe) (x : state) : state := map (fun e => xorb (snd e) (nth (fst e) x false)) σ.

Lemma act_in σ x : In (act σ x) (states (length σ)).
Proof. apply in_states, map_length. Qed.
