(** Checks that a table is the distribution of given parameters.

    Parameters of every sort are written in one way: as a product of factors, each a sum of products
    over the bits. A mixture has one factor. An RBM has a factor of two terms for each hidden unit. *)

From Coq Require Import Qreals Qreduction.
From Zonoset Require Export Products.

Inductive model := Rbm (hidden : nat) | Mixture (products : nat).
Definition meaning n model := match model with Rbm m => RBM n m | Mixture k => Mix n k end.

(** A coefficient, and for each bit its factors at 0 and at 1. Signs are ignored. *)
Notation term := (Z * list (Z * Z))%type.
Notation point := (list (list term)).

Definition pick (t : term) i (b : bool) := let (at0, at1) := nth i (snd t) (0, 0)%Z in if b then at1 else at0.
Definition term_value n (t : term) x :=
  (Z.abs (fst t) * zprod (seq 0 n) (fun i => Z.abs (pick t i (nth i x false))))%Z.
Definition value n (θ : point) x := zprod θ (fun factor => zsum factor (fun t => term_value n t x)).

Fixpoint fits_rbm m (θ : point) :=
  match θ, m with
  | [], _ => true
  | [_] :: rest, _ => fits_rbm m rest
  | [_; _] :: rest, S fewer => fits_rbm fewer rest
  | _, _ => false
  end.

Definition fits model (θ : point) :=
  match model with
  | Rbm m => fits_rbm m θ
  | Mixture k => (zprod θ (fun factor => Z.of_nat (length factor)) <=? Z.of_nat k)%Z
  end.

Definition is_point n model θ := fits model θ &&& (0 <? zsum (states n) (value n θ))%Z.
Definition table_of n θ : table := normalized n (fun x => IZR (value n θ x)).

Lemma term_is_product n t : is_product n (fun x => IZR (term_value n t x)).
Proof.
  exists (IZR (Z.abs (fst t))), (fun i b => IZR (Z.abs (pick t i b))).
  repeat split; intros; try (apply IZR_le; lia). unfold term_value. now rewrite mult_IZR, IZR_zprod.
Qed.

Definition real_value n (θ : point) x := prod θ (fun factor => ∑ t ∈ factor, IZR (term_value n t x)).

Lemma IZR_value n θ x : IZR (value n θ x) = real_value n θ x.
Proof. unfold value. rewrite IZR_zprod. apply prod_ext. intros. apply IZR_zsum. Qed.

Lemma limit_weights_ext n m u v : limit_weights n m u -> (forall x, v x = u x) -> limit_weights n m v.
Proof. intros (w & ? & ?) E. exists w. split; [assumption |]. intros. rewrite E. auto. Qed.

Lemma fits_rbm_sound n θ m : fits_rbm m θ = true -> limit_weights n m (real_value n θ).
Proof.
  revert m. induction θ as [| [| s [| t []]] θ IH]; intros m fit; try easy.
  - exists (fun _ _ => exp 0). split; [intros; apply weights_exp, affine_const |].
    intros. rewrite exp_0. apply cv_const.
  - apply (limit_weights_ext _ _ _ _ (times_product _ _ _ _ (term_is_product n s) (IH m fit))).
    intros. unfold real_value. simpl. ring.
  - destruct m as [| m]; [easy |].
    apply (limit_weights_ext _ _ _ _
      (times_two_products _ _ _ _ _ (term_is_product n s) (term_is_product n t) (IH m fit))).
    intros. unfold real_value. simpl. ring.
Qed.

Lemma value_is_sum n θ : exists k,
  Z.of_nat k = zprod θ (fun factor => Z.of_nat (length factor)) /\ sum_of_products n k (real_value n θ).
Proof.
  induction θ as [| factor θ (k & count & IH)].
  - exists 1%nat. split; [reflexivity |]. exists [fun _ => 1]. unfold real_value.
    repeat split; simpl; auto with real. intros ? [<- | []]. apply product_const. lra.
  - exists (length factor * k)%nat. split; [cbn [zprod]; lia |]. apply sums_mult; [| exact IH].
    exists (map (fun t x => IZR (term_value n t x)) factor). repeat split.
    + now rewrite map_length.
    + intros ? (t & <- & _)%in_map_iff. apply term_is_product.
    + intros. now rewrite sum_map.
Qed.

Lemma point_total n model θ : is_point n model θ = true -> 0 < ∑ x ∈ states n, IZR (value n θ x).
Proof. intros (_ & ?)%lazy_and. rewrite <- IZR_zsum. apply IZR_lt. lia. Qed.

Theorem point_sound n model θ : is_point n model θ = true -> meaning n model (table_of n θ).
Proof.
  intros H. pose proof (point_total _ _ _ H). apply lazy_and in H as (fit & _).
  destruct model as [m | k]; simpl in fit.
  - apply limit_weights_in_rbm; [| assumption].
    apply (limit_weights_ext _ _ _ _ (fits_rbm_sound n _ _ fit)), IZR_value.
  - apply sums_in_mixture; [| assumption]. destruct (value_is_sum n θ) as (j & ? & l & ? & ? & ?).
    exists l. repeat split; [lia | assumption |]. intros. rewrite IZR_value. auto.
Qed.

(** * A listed table *)

Definition entry (entries : list Q) x := nth (position x) entries 0%Q.

Definition proportional n (u v : state -> Q) :=
  match find (fun x => negb (Qeq_bool (u x) 0)) (states n) with
  | Some y =>
    let ratio := Qred (u y / v y) in
    negb (Qeq_bool ratio 0) &&& forallb (fun x => Qeq_bool (u x) (ratio * v x)) (states n)
  | None => false
  end.

Definition check n model entries θ :=
  is_point n model θ &&& proportional n (entry entries) (fun x => inject_Z (value n θ x)).

Lemma Q2R_integer z : Q2R (inject_Z z) = IZR z.
Proof. unfold Q2R. simpl. field. Qed.

Theorem sound n model entries θ : check n model entries θ = true -> meaning n model (listed n entries).
Proof.
  unfold check, proportional. intros (inside%point_sound & H)%lazy_and.
  destruct find as [y |]; [| easy]. revert H. generalize (Qred (entry entries y / inject_Z (value n θ y))).
  intros ratio (nonzero%negb_true_iff%Qeq_bool_neq & E)%lazy_and.
  enough (∀ x ∈ states n, listed n entries x = table_of n θ x) by (destruct model; eapply closure_ext; eauto).
  apply normalized_scale with (Q2R ratio).
  - contradict nonzero. apply eqR_Qeq. now rewrite RMicromega.Q2R_0.
  - intros x Hx. rewrite <- Q2R_integer, <- Q2R_mult. apply Qeq_eqR, Qeq_bool_eq, (all_true _ _ E x Hx).
Qed.
