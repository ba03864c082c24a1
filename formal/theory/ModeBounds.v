(** How many modes a table can have, and Montúfar and Morton's Theorem 13 on strong modes. *)

From Zonoset Require Export Products.

Lemma pigeonhole {A B} (owns : B -> A -> Prop) (l : list A) (owners : list B) :
  NoDup l -> (∀ a ∈ l, exists b, In b owners /\ owns b a) ->
  (forall b a a', owns b a -> owns b a' -> a = a') -> (length l <= length owners)%nat.
Proof.
  intros distinct owned unique. revert owners owned.
  induction distinct as [| a l fresh _ IH]; simpl; intros owners owned; [lia |].
  destruct (owned a) as (b & (front & back & ->)%in_split & ?); [auto |].
  enough (length l <= length (front ++ back))%nat by (rewrite app_length in *; simpl; lia).
  apply IH. intros a' ?. destruct (owned a') as (b' & [-> | ?]%in_elt_inv & ?); eauto.
  now rewrite (unique b a a') in fresh.
Qed.

(** Two states that differ only in the first bit are not both modes. *)
Theorem modes_at_most_half n p k : as_many_as k (mode (S n) p) -> (k <= 2 ^ n)%nat.
Proof.
  intros (l & distinct & ? & modes). rewrite <- states_count.
  enough (length l <= length (states n))%nat by lia.
  apply (pigeonhole (fun y x => mode (S n) p x /\ exists b, x = b :: y)); [assumption | |].
  - intros x M%modes. pose proof (proj1 M) as L%in_states. destruct x as [| b y]; [easy |].
    exists y. split; [apply in_states |]; eauto.
  - intros y ? ? ((_ & M) & b & ->) ((_ & M') & b' & ->).
    specialize (M O ltac:(lia)). specialize (M' O ltac:(lia)). destruct b, b'; simpl in *; auto; lra.
Qed.

Lemma strong_is_mode n p x : (∀ y ∈ states n, 0 <= p y) -> strong_mode n p x -> mode n p x.
Proof.
  intros H (Hx & strong). split; [assumption |]. intros i Hi%in_range.
  eapply Rle_lt_trans, strong. apply (term_le_sum _ (fun i => p (flip i x))); auto.
Qed.

(** Exchanging a bit between two states keeps the product of their probabilities. *)
Lemma product_has_one_mode n f x y : is_product n f -> mode n f x -> mode n f y -> x = y.
Proof.
  intros F (Hx & X) (Hy & Y). pose proof (product_nonneg _ _ F) as nonneg.
  pose proof (proj1 (in_states _ _) Hx). pose proof (proj1 (in_states _ _) Hy).
  apply (nth_ext _ _ false false); [congruence |]. intros i ?.
  destruct (bool_dec (nth i x false) (nth i y false)) as [| differ]; [assumption | exfalso].
  enough (f x * f y = f (flip i x) * f (flip i y)).
  { specialize (X i ltac:(lia)). specialize (Y i ltac:(lia)).
    assert (0 <= f (flip i x) /\ 0 <= f (flip i y)) as [] by auto. nra. }
  destruct F as (c & g & _ & _ & E). rewrite !E by auto.
  assert (regroup : forall a b, c * a * (c * b) = c * c * (a * b)) by (intros; ring).
  rewrite !regroup, <- !prod_mult. f_equal. apply prod_ext. intros j _. rewrite !nth_flip by lia.
  destruct (Nat.eqb_spec i j) as [<- |]; [| now rewrite !xorb_false_l].
  destruct (nth i x false), (nth i y false); simpl; try easy; ring.
Qed.

(** A strong mode of a sum is a strong mode of one of its terms. *)
Lemma strong_modes_of_sum n terms v k :
  sum_of_products n terms v -> as_many_as k (strong_mode n v) -> (k <= terms)%nat.
Proof.
  intros (fs & ? & products & E) (l & distinct & ? & modes).
  enough (length l <= length fs)%nat by lia.
  apply (pigeonhole (fun f x => is_product n f /\ mode n f x)); [assumption | |].
  - intros x (Hx & strong)%modes.
    rewrite E, (sum_ext _ _ _ (fun i _ => E (flip i x) (flip_in _ _ _ Hx))), sum_swap in strong by auto.
    apply sum_lt_term in strong as (f & ? & ?). exists f. split; [| split]; auto.
    apply strong_is_mode; [apply product_nonneg; auto | now split].
  - intros f x y [] []. eauto using product_has_one_mode.
Qed.

(** Strong modes survive a small change of the table. *)
Lemma strong_modes_nearby n model p k : closure n model p ->
  as_many_as k (strong_mode n p) -> exists q, model q /\ as_many_as k (strong_mode n q).
Proof.
  intros near (l & ? & ? & modes). pose proof (pos_INR n).
  destruct (positive_floor l (fun x => p x - ∑ i < n, p (flip i x))) as (δ & ? & margin).
  { intros x []%modes. lra. }
  pose (ε := δ / (INR n + 1)). assert (ε * (INR n + 1) = δ) by (unfold ε; field; lra).
  destruct (near ε) as (q & ? & close); [nra |]. exists q. split; [assumption |].
  exists l. split; [| split]; auto. intros x Hl. destruct (modes x Hl) as (Hx & _). split; [assumption |].
  assert (∑ i < n, q (flip i x) <= ∑ i < n, (p (flip i x) + ε)) as around.
  { apply sum_le. intros i _. destruct (Rabs_def2 _ _ (close (flip i x) ltac:(auto))). lra. }
  rewrite sum_plus, sum_const, seq_length in around.
  destruct (Rabs_def2 _ _ (close x Hx)). specialize (margin x Hl). lra.
Qed.

Theorem strong_modes_of_mixture n products p k :
  Mix n products p -> as_many_as k (strong_mode n p) -> (k <= products)%nat.
Proof.
  intros P M. destruct (strong_modes_nearby _ _ _ _ P M) as (q & ? & ?).
  eauto using strong_modes_of_sum, mixture_is_sum.
Qed.

Theorem strong_modes_of_rbm n m p k : RBM n m p -> as_many_as k (strong_mode n p) -> (k <= 2 ^ m)%nat.
Proof.
  intros P M. destruct (strong_modes_nearby _ _ _ _ P M) as (q & (W & b & c & ->) & ?).
  eauto using strong_modes_of_sum, marginal_is_sum.
Qed.

Lemma closure_nonneg n (model : table -> Prop) p :
  (forall q, model q -> exists k, sum_of_products n k q) -> closure n model p -> ∀ x ∈ states n, 0 <= p x.
Proof.
  intros sums near x Hx. apply Rnot_lt_le. intros ?.
  destruct (near (- p x)) as (q & (k & l & _ & L & E)%sums & close); [lra |].
  assert (0 <= q x) by (rewrite E; eauto using sum_nonneg, product_nonneg).
  destruct (Rabs_def2 _ _ (close x Hx)). lra.
Qed.
