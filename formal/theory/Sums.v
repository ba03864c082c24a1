(** Finite sums and products, of reals for the proofs and of integers for the checkers. *)

From Coq Require Export Bool Lia Lra ZArith.
From Coq Require Import Classical_Prop.
From Zonoset Require Export Definitions.

Section Lists.
Context {A : Type}.
Implicit Types (l : list A) (f g : A -> R).

Lemma sum_ext l f g : (∀ a ∈ l, f a = g a) -> sum l f = sum l g.
Proof. induction l; simpl; intros H; [| rewrite H, IHl]; auto. Qed.

Lemma sum_app l k f : sum (l ++ k) f = sum l f + sum k f.
Proof. induction l; simpl; lra. Qed.

Lemma sum_map {B} (h : B -> A) (l : list B) f : sum (map h l) f = ∑ b ∈ l, f (h b).
Proof. induction l; simpl; lra. Qed.

Lemma sum_plus l f g : ∑ a ∈ l, (f a + g a) = sum l f + sum l g.
Proof. induction l; simpl; lra. Qed.

Lemma sum_scale l c f : ∑ a ∈ l, c * f a = c * sum l f.
Proof. induction l; simpl; [| rewrite IHl]; ring. Qed.

Lemma sum_div l c f : ∑ a ∈ l, f a / c = sum l f / c.
Proof. unfold Rdiv. induction l; simpl; [| rewrite IHl]; ring. Qed.

Lemma sum_const l c : ∑ a ∈ l, c = INR (length l) * c.
Proof. induction l; cbn [sum length]; [simpl | rewrite S_INR]; lra. Qed.

Lemma sum_zero l f : (∀ a ∈ l, f a = 0) -> sum l f = 0.
Proof. intros H. rewrite (sum_ext _ _ _ H), sum_const. ring. Qed.

Lemma sum_le l f g : (∀ a ∈ l, f a <= g a) -> sum l f <= sum l g.
Proof. induction l; simpl; intros H; [lra | apply Rplus_le_compat; auto]. Qed.

Lemma sum_nonneg l f : (∀ a ∈ l, 0 <= f a) -> 0 <= sum l f.
Proof. intros H. apply sum_le in H. rewrite sum_const in H. lra. Qed.

Lemma term_le_sum l f a : (∀ b ∈ l, 0 <= f b) -> In a l -> f a <= sum l f.
Proof.
  induction l as [| b l IH]; simpl; intros H Ha; [tauto |].
  assert (0 <= f b) by auto. assert (0 <= sum l f) by auto using sum_nonneg.
  destruct Ha as [<- | Ha]; [| assert (f a <= sum l f) by auto]; lra.
Qed.

Lemma sum_pos l f a : (∀ b ∈ l, 0 <= f b) -> In a l -> 0 < f a -> 0 < sum l f.
Proof. intros H Ha ?. pose proof (term_le_sum l f a H Ha). lra. Qed.

Lemma sum_lt_term l f g : sum l f < sum l g -> exists a, In a l /\ f a < g a.
Proof.
  induction l as [| a l IH]; simpl; intros H; [lra |].
  destruct (Rlt_dec (f a) (g a)); [eauto |]. destruct IH as (b & ? & ?); [lra | eauto].
Qed.

Lemma prod_ext l f g : (∀ a ∈ l, f a = g a) -> prod l f = prod l g.
Proof. induction l; simpl; intros H; [| rewrite H, IHl]; auto. Qed.

Lemma prod_mult l f g : prod l (fun a => f a * g a) = prod l f * prod l g.
Proof. induction l; simpl; [| rewrite IHl]; ring. Qed.

Lemma prod_nonneg l f : (forall a, 0 <= f a) -> 0 <= prod l f.
Proof. induction l; simpl; intros H; [lra | apply Rmult_le_pos; auto]. Qed.

Lemma prod_one l f : (forall a, f a = 1) -> prod l f = 1.
Proof. induction l; simpl; intros H; [| rewrite H, IHl]; auto; ring. Qed.

Lemma exp_sum l f : exp (sum l f) = prod l (fun a => exp (f a)).
Proof. induction l; simpl; [apply exp_0 | now rewrite exp_plus, IHl]. Qed.

(** Among the members of a list that have a property, one has the least value. *)
Lemma least_member l (P : A -> Prop) f :
  (exists a, In a l /\ P a) -> exists a, In a l /\ P a /\ ∀ b ∈ l, P b -> f a <= f b.
Proof.
  induction l as [| a l IH]; simpl; intros (w & Hw & Pw); [tauto |].
  destruct (classic (exists b, In b l /\ P b)) as [(b & Hb & Pb & least)%IH | none].
  - destruct (classic (P a /\ f a <= f b)) as [(Pa & ?) | worse].
    + exists a. repeat split; auto. intros c [<- | Hc] Pc; [| specialize (least c Hc Pc)]; lra.
    + exists b. repeat split; auto. intros c [<- | Hc] Pc; auto.
      apply Rnot_lt_le. intros ?. apply worse. split; [assumption | lra].
  - destruct Hw as [-> | Hw]; [| exfalso; eauto].
    exists w. repeat split; auto. intros c [<- | Hc] Pc; [lra | exfalso; eauto].
Qed.

Lemma positive_floor l f : (∀ a ∈ l, 0 < f a) -> exists δ, 0 < δ /\ ∀ a ∈ l, δ <= f a.
Proof.
  destruct l as [| a l]; intros H; [exists 1; split; [lra | contradiction] |].
  destruct (least_member (a :: l) (fun _ => True) f) as (b & ? & _ & ?); [simpl; eauto |].
  exists (f b). auto.
Qed.

Fixpoint zsum l (f : A -> Z) : Z := match l with [] => 0 | a :: l => f a + zsum l f end%Z.
Fixpoint zprod l (f : A -> Z) : Z := match l with [] => 1 | a :: l => f a * zprod l f end%Z.

Lemma IZR_zsum l (f : A -> Z) : IZR (zsum l f) = ∑ a ∈ l, IZR (f a).
Proof. induction l; simpl; [| rewrite plus_IZR, IHl]; reflexivity. Qed.

Lemma IZR_zprod l (f : A -> Z) : IZR (zprod l f) = prod l (fun a => IZR (f a)).
Proof. induction l; simpl; [| rewrite mult_IZR, IHl]; reflexivity. Qed.

Lemma zsum_le l (f g : A -> Z) : (∀ a ∈ l, f a <= g a)%Z -> (zsum l f <= zsum l g)%Z.
Proof. induction l; simpl; intros H; [lia | apply Z.add_le_mono; auto]. Qed.

Lemma zsum_const l c : zsum l (fun _ => c) = (Z.of_nat (length l) * c)%Z.
Proof. induction l; cbn [zsum length]; lia. Qed.

Lemma all_true l (test : A -> bool) : forallb test l = true -> ∀ a ∈ l, test a = true.
Proof. apply forallb_forall. Qed.

End Lists.

Lemma sum_swap {A B} (l : list A) (k : list B) f :
  ∑ a ∈ l, ∑ b ∈ k, f a b = ∑ b ∈ k, ∑ a ∈ l, f a b.
Proof. induction l; simpl; [now rewrite sum_zero | now rewrite sum_plus, IHl]. Qed.

Lemma sum_succ n f : ∑ i < (S n), f i = f O + ∑ i < n, f (S i).
Proof. simpl. now rewrite <- seq_shift, sum_map. Qed.

Lemma prod_succ n f : ∏ i < (S n), f i = f O * ∏ i < n, f (S i).
Proof. simpl. rewrite <- seq_shift. f_equal. induction (seq 0 n); simpl; congruence. Qed.

Lemma in_range n i : In i (seq 0 n) <-> (i < n)%nat.
Proof. rewrite in_seq. lia. Qed.

(** The sequence a, f 0, f 1, …. *)
Definition push {A} (a : A) (f : nat -> A) i := match i with O => a | S j => f j end.

(** vm_compute evaluates both sides of &&, so the checkers use &&& and ||| where that would be slow. *)
Open Scope lazy_bool_scope.

Lemma lazy_and (a b : bool) : a &&& b = true -> a = true /\ b = true.
Proof. now destruct a. Qed.

Lemma lazy_or (a b : bool) : a ||| b = true -> a = true \/ b = true.
Proof. destruct a; auto. Qed.
