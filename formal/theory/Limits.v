(** Closures, and limits of sequences of tables. *)

From Zonoset Require Export States.

Definition for_large (P : nat -> Prop) := exists T, forall t, (t >= T)%nat -> P t.

Lemma for_large_all {A} (l : list A) (P : A -> nat -> Prop) :
  (∀ a ∈ l, for_large (P a)) -> for_large (fun t => ∀ a ∈ l, P a t).
Proof.
  induction l as [| a l IH]; simpl; intros H; [now exists O |].
  destruct (H a) as (T & first), IH as (U & others); auto.
  exists (T + U)%nat. intros t ? b [<- | ?]; [apply first | apply others]; auto; lia.
Qed.

Lemma for_large_positive u d : 0 < u -> for_large (fun t => 0 < d + INR t * u).
Proof.
  intros H. destruct (archimed (- d / u)) as (? & _). exists (Z.to_nat (up (- d / u))). intros t ?.
  assert (IZR (up (- d / u)) <= INR t) by (rewrite INR_IZR_INZ; apply IZR_le; lia).
  assert (- d / u * u = - d) by (field; lra). nra.
Qed.

Lemma cv_const c : Un_cv (fun _ => c) c.
Proof. intros ε ?. exists O. intros. now rewrite R_dist_eq. Qed.

Lemma cv_ext u v c d : Un_cv u c -> (forall t, v t = u t) -> d = c -> Un_cv v d.
Proof. intros H E -> ε (T & ?)%H. exists T. intros. rewrite E. auto. Qed.

Lemma cv_sum {A} (l : list A) u v :
  (∀ a ∈ l, Un_cv (fun t => u t a) (v a)) -> Un_cv (fun t => sum l (u t)) (sum l v).
Proof. induction l; simpl; intros H; [apply cv_const | apply CV_plus; auto]. Qed.

Lemma cv_prod {A} (l : list A) u v :
  (forall a, Un_cv (fun t => u t a) (v a)) -> Un_cv (fun t => prod l (u t)) (prod l v).
Proof. induction l; simpl; intros H; [apply cv_const | apply CV_mult; auto]. Qed.

Lemma cv_exp c u : u < 0 -> Un_cv (fun t => exp (c + INR t * u)) 0.
Proof.
  intros H ε Hε. destruct (for_large_positive (- u) (ln ε - c)) as (T & late); [lra |].
  exists T. intros t ?%late. unfold R_dist. rewrite Rminus_0_r, Rabs_pos_eq by (left; apply exp_pos).
  rewrite <- (exp_ln ε) by assumption. apply exp_increasing. lra.
Qed.

(** Positive numbers that tend to c, if c ≥ 0. *)
Definition above c t := c + exp (0 + INR t * -1).

Lemma above_pos c t : 0 <= c -> 0 < above c t.
Proof. pose proof (exp_pos (0 + INR t * -1)). unfold above. lra. Qed.

Lemma cv_above c : Un_cv (above c) c.
Proof. rewrite <- (Rplus_0_r c) at 2. apply CV_plus; [apply cv_const | apply cv_exp; lra]. Qed.

Section Closure.
Variable n : nat.
Implicit Types (model : table -> Prop) (p q v : table).

Lemma closure_self model p q : model q -> (∀ x ∈ states n, p x = q x) -> closure n model p.
Proof.
  intros H E ε ?. exists q. split; auto. intros x Hx. now rewrite E, Rminus_diag_eq, Rabs_R0.
Qed.

Lemma closure_trans model other p :
  closure n other p -> (forall q, other q -> closure n model q) -> closure n model p.
Proof.
  intros H inside ε ?. destruct (H (ε / 2)) as (q & Hq & near); [lra |].
  destruct (inside q Hq (ε / 2)) as (r & ? & nearer); [lra |]. exists r. split; auto.
  intros x Hx. apply near in Hx as A. apply nearer in Hx as B.
  apply Rabs_def2 in A, B. apply Rabs_def1; lra.
Qed.

Lemma closure_ext model p q : closure n model q -> (∀ x ∈ states n, p x = q x) -> closure n model p.
Proof. intros H E. apply (closure_trans _ (closure n model)); eauto using closure_self. Qed.

Lemma closure_limit model (u : nat -> table) v :
  (forall t, closure n model (normalized n (u t))) ->
  (∀ x ∈ states n, Un_cv (fun t => u t x) (v x)) -> 0 < sum (states n) v ->
  closure n model (normalized n v).
Proof.
  intros inside limit total. apply (closure_trans _ (closure n model)); [| auto]. intros ε Hε.
  destruct (for_large_all (states n) (fun x t => R_dist (normalized n (u t) x) (normalized n v x) < ε))
    as (T & late).
  - intros x Hx. revert ε Hε. apply CV_mult; [auto |].
    apply (continuity_seq Rinv); [| now apply cv_sum].
    apply (continuity_pt_inv id); [apply derivable_continuous, derivable_id | now apply Rgt_not_eq].
  - exists (normalized n (u T)). split; [apply inside |]. intros. rewrite Rabs_minus_sym. apply late; auto.
Qed.

Lemma normalized_scale c u v :
  c <> 0 -> (∀ x ∈ states n, u x = c * v x) -> ∀ x ∈ states n, normalized n u x = normalized n v x.
Proof.
  intros ? E x Hx. unfold normalized, Rdiv. rewrite (sum_ext _ (fun y => u y) _ E), sum_scale, E, Rinv_mult by auto.
  change (sum (states n) (fun y => v y)) with (sum (states n) v). generalize (/ sum (states n) v). intros. now field.
Qed.

Lemma normalized_distribution v :
  (∀ x ∈ states n, 0 <= v x) -> 0 < sum (states n) v -> distribution n (normalized n v).
Proof.
  intros H total. unfold normalized. split; [| rewrite sum_div; now apply Rinv_r, Rgt_not_eq].
  intros x Hx. apply Rmult_le_pos; auto with real.
Qed.

End Closure.
