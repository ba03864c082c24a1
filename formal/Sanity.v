(** Small facts that would be false if the definitions were empty or trivial. They are proved from the
    definitions, and use no checker. *)

From Zonoset Require Import Definitions Weights Products.

Example states_of_two_bits : states 2 = [[0; 0]; [0; 1]; [1; 0]; [1; 1]]%bits.
Proof. reflexivity. Qed.

Example entries_follow_the_states : listed 2 [1; 2; 3; 4]%Q [1; 0]%bits = 3 / 10.
Proof. unfold listed, normalized, Q2R. simpl. field. Qed.

Example marginals_are_distributions n m W b c : distribution n (marginal n m W b c).
Proof. apply normalized_distribution; [| apply sum_pos with (origin n)]; auto using sum_exp_pos, Rlt_le. Qed.

Example rbm_holds_the_uniform_distribution n m : RBM n m (normalized n (fun _ => exp 0)).
Proof. apply weights_in_rbm, weights_exp, affine_const. Qed.

Definition equal_bits := listed 2 [1; 0; 0; 1]%Q.

Example equal_bits_is_a_distribution : distribution 2 equal_bits.
Proof.
  unfold equal_bits, listed, normalized, Q2R. split; [intros x [<- | [<- | [<- | [<- | []]]]] |]; simpl; lra.
Qed.

(** The determinant of the table is 1/4, and that of a product is 0. *)
Lemma equal_bits_is_dependent (model : table -> Prop) :
  (forall q, model q -> (q [0; 0]%bits * q [1; 1]%bits = q [0; 1]%bits * q [1; 0]%bits)) -> ~ closure 2 model equal_bits.
Proof.
  intros determinant near. destruct (near (1 / 10)) as (q & ?%determinant & close); [lra |].
  pose proof (fun a b => Rabs_def2 _ _ (close [a; b] (proj2 (in_states 2 [a; b]) eq_refl))) as bounds.
  pose proof (conj (conj (bounds false false) (bounds false true)) (conj (bounds true false) (bounds true true))) as B.
  clear bounds close near. unfold equal_bits, listed, normalized, Q2R in B. simpl in B.
  assert (4 / 10 < q [0; 0]%bits /\ 4 / 10 < q [1; 1]%bits) as [] by lra.
  assert (- (1 / 10) < q [0; 1]%bits < 1 / 10 /\ - (1 / 10) < q [1; 0]%bits < 1 / 10) as [] by lra. clear B. nra.
Qed.

Example rbm_2_0_is_not_universal : ~ universal 2 0.
Proof.
  intros all. refine (equal_bits_is_dependent _ _ (all _ equal_bits_is_a_distribution)).
  intros q (W & b & c & ->). unfold marginal, normalized, Rdiv. generalize (/ ∑ y ∈ states 2, ∑ h ∈ states 0, exp (energy 2 0 W b c y h)).
  intros scale. unfold energy, bit. simpl. rewrite !Rmult_0_r, !Rmult_1_r, !exp_plus, !exp_0. ring.
Qed.

Example one_product_misses_a_distribution : ~ Mix 2 1 equal_bits.
Proof.
  apply equal_bits_is_dependent. intros p (λ & q & parts & _ & P). destruct (parts O) as (_ & μ & _ & Q).
  rewrite !P by now apply in_states. cbn [sum seq]. rewrite !Q by now apply in_states. simpl. ring.
Qed.

Example tropical_2_0_misses_a_function : ~ tropical 2 0 (fun x => bit x 0 * bit x 1).
Proof.
  intros (W & b & c & k & F). pose proof (fun a b => F [a; b] (proj2 (in_states 2 [a; b]) eq_refl)) as E.
  generalize (E false false), (E false true), (E true false), (E true true). unfold bit. simpl. lra.
Qed.

Example a_support : has_support 2 equal_bits [[0; 0]; [1; 1]]%bits.
Proof.
  unfold equal_bits, listed, normalized, Q2R.
  intros x [<- | [<- | [<- | [<- | []]]]]; simpl; split; auto; try lra; intuition discriminate.
Qed.

Example a_mode_that_is_not_strong :
  let p := listed 2 [5; 2; 2; 3]%Q in mode 2 p [1; 1]%bits /\ ~ strong_mode 2 p [1; 1]%bits /\ strong_mode 2 p [0; 0]%bits.
Proof.
  unfold mode, strong_mode, listed, normalized, Q2R. rewrite !in_states.
  repeat split; [intros [| [| i]] ?; try lia | intros [_ H]; revert H |]; simpl; lra.
Qed.

Example one_state_is_not_two x : ~ as_many_as 2 (eq x).
Proof.
  intros ([| a [| b l]] & distinct & ? & all); simpl in *; try lia.
  inversion_clear distinct as [| ? ? fresh]. apply fresh. left. rewrite <- (all a), <- (all b); auto.
Qed.

Example a_diagonal_meets_a_vertex : ~ misses_vertices 2 {| normal _ := 1; constant := 0 |}.
Proof. intros H. apply (H [0; 1]%bits); [now apply in_states |]. unfold height, bit. simpl. lra. Qed.

Example two_central_planes_slice_the_square : coverable 2 central (exactly 1) 2.
Proof.
  pose (axis j := {| normal i := if (i =? j)%nat then 1 else 0; constant := 0 |}).
  exists [axis 0%nat; axis 1%nat]. split; [auto | split].
  - intros P [<- | [<- | []]]; (split; [reflexivity |]); intros x [<- | [<- | [<- | [<- | []]]]];
      unfold height, bit; simpl; lra.
  - intros x [<- | [<- | [<- | [<- | []]]]] [| [| i]] ?; try lia; unfold slices, height, bit; simpl;
      repeat destruct Rlt_dec; try reflexivity; lra.
Qed.

Example one_plane_does_not : ~ coverable 2 any_plane (at_least 1) 1.
Proof.
  intros (planes & short & _ & sliced).
  pose proof (fun a b => sliced [a; b] (proj2 (in_states 2 [a; b]) eq_refl)) as E.
  generalize (E false false 0%nat ltac:(lia)), (E false false 1%nat ltac:(lia)), (E false true 0%nat ltac:(lia)).
  unfold at_least. destruct planes as [| P [|]]; simpl in short; [simpl; lia | | lia]. unfold slices. cbn [filter flip negb].
  assert (height 2 P [0; 0]%bits + height 2 P [1; 1]%bits = height 2 P [0; 1]%bits + height 2 P [1; 0]%bits)
    by (unfold height, bit; simpl; ring).
  repeat destruct Rlt_dec; simpl; try lia. exfalso. destruct (Rlt_dec 0 (height 2 P [0; 0]%bits)).
  - assert (height 2 P [1; 0]%bits < 0 /\ height 2 P [0; 1]%bits < 0) as [] by (split; nra). nra.
  - assert (0 < height 2 P [1; 0]%bits /\ 0 < height 2 P [0; 1]%bits) as [] by (split; nra). nra.
Qed.
