(** Checks that some planes slice each edge of the cube as a rule asks, or that no planes do. *)

From Zonoset Require Export Search.

(** * Planes that are a cover *)

Definition is_met r count :=
  match r with
  | AtLeast t => t <=? count
  | Exactly t => count =? t
  | Evenly => Nat.even count &&& negb (count =? 0)
  end%nat.

Definition check_planes n (centred : bool) r k (rows : list (list Z)) :=
  let functions := map (row_side n) rows in
  (length rows <=? k)%nat &&&
  forallb (fun row => implb centred (nth n row 0 =? 0)%Z &&&
    forallb (fun x => negb (row_height n row x =? 0)%Z) (states n)) rows &&&
  forallb (fun x => forallb (fun i => is_met r (count functions (x, i))) (seq 0 n)) (states n).

Definition plane_of n (row : list Z) := {| normal i := IZR (nth i row 0%Z); constant := IZR (nth n row 0%Z) |}.

Lemma height_of_row n row x : height n (plane_of n row) x = IZR (row_height n row x).
Proof.
  unfold height, row_height. rewrite plus_IZR, IZR_zsum. f_equal. apply sum_ext. intros.
  now rewrite mult_IZR, minus_IZR, mult_IZR, IZR_zbit.
Qed.

Lemma is_met_sound r count : is_met r count = true -> meets r count.
Proof.
  destruct r; [apply Nat.leb_le | apply Nat.eqb_eq |].
  now intros (?%Nat.even_spec & ?%negb_true_iff%Nat.eqb_neq)%lazy_and.
Qed.

Theorem planes_sound n centred r k rows :
  check_planes n centred r k rows = true -> coverable n (sort_of centred) (meets r) k.
Proof.
  intros ((?%Nat.leb_le & each)%lazy_and & sliced)%lazy_and.
  assert (good : ∀ row ∈ rows, sort_of centred (plane_of n row) /\ misses_vertices n (plane_of n row)).
  { intros row Hr. pose proof (all_true _ _ each row Hr) as (centre & misses)%lazy_and. split.
    - destruct centred; [| exact I]. apply Z.eqb_eq in centre. now apply IZR_eq.
    - intros x Hx. rewrite height_of_row. apply not_0_IZR, Z.eqb_neq, negb_true_iff, (all_true _ _ misses x Hx). }
  exists (map (plane_of n) rows). split; [now rewrite map_length | split].
  - intros ? (row & <- & ?)%in_map_iff. auto.
  - intros x Hx i Hi%in_range. pose proof (all_true _ _ (all_true _ _ sliced x Hx) i Hi) as M%is_met_sound.
    refine (eq_ind _ _ M _ _). clear - good Hx. induction rows as [| row rows IH]; [reflexivity |].
    cbn [map filter]. rewrite count_cons, IH, <- side_cuts by (auto with datatypes; apply good, in_eq).
    assert (E : ∀ y ∈ states n, row_side n row y = side n (plane_of n row) y).
    { intros y Hy. unfold row_side, side. rewrite memo_spec, height_of_row by assumption.
      destruct Rlt_dec as [?%lt_IZR | low]; [lia |]. apply Rnot_lt_le, le_IZR in low. lia. }
    unfold cuts. cbn [fst snd]. rewrite !E by auto. now destruct xorb.
Qed.

(** * Refutations *)

Definition check_search n centred r k classes (t : tree) :=
  let all := orbits n classes in
  let nothing := key n uncut in
  let functions := filter (fun f => negb (key n f =? nothing)%positive) (members all) in
  let all_edges := edges n in
  let symmetries := match t with Node _ [] => [] | _ => group n end in
  is_complete n centred classes all &&&
  check_node n r all_edges functions k [] (map (cut_of n all_edges) functions) symmetries t.

Lemma search_sound n centred r k classes t : check_search n centred r k classes t = true -> no_cover n centred r k.
Proof.
  intros (whole & H)%lazy_and fs short (planes & sliced).
  pose (cutting f := negb (key n f =? key n uncut)%positive).
  assert (cutting_spec : forall f, cutting f = true <-> ~ alike n f uncut).
  { intros. unfold cutting. now rewrite negb_true_iff, Pos.eqb_neq, key_spec. }
  apply (node_sound n centred r _ _ (edges_valid n) _ _ _ _ _ H) with (rest := filter cutting fs).
  - intros π Hπ. split; [| easy]. destruct t as [? []]; [easy |]. apply group_sound; [| assumption].
    now apply lazy_and in whole as ((((_ & ?)%lazy_and & _)%lazy_and & _)%lazy_and & _).
  - intros rest (_ & good & _) f (S & ?)%good. destruct (complete _ _ _ whole f S) as (g & ? & A).
    rewrite (cut_alike _ _ (edges_valid n) _ _ A). apply in_map, filter_In. split; [assumption |].
    apply cutting_spec. eauto using alike_trans.
  (* A plane that slices nothing can be left out. *)
  - repeat apply conj.
    + revert short. apply Nat.le_trans. clear. induction fs as [| f fs]; simpl; [| destruct cutting; simpl]; lia.
    + intros f (? & ?%cutting_spec)%filter_In. split; auto.
    + intros e He. refine (eq_ind _ _ (sliced e He) _ _). change (count fs e = count (filter cutting fs) e).
      clear - He. induction fs as [| f fs IH]; [reflexivity |]. cbn [filter].
      destruct (cutting f) eqn:E; rewrite !count_cons, IH; [reflexivity |].
      apply negb_false_iff, Pos.eqb_eq, key_spec in E. now rewrite (alike_cuts _ _ _ _ E He).
Qed.

(** The most planes, up to k, that parity allows. *)
Definition by_parity n (centred : bool) r k :=
  match centred, parity r with
  | true, Some odd => if eqb (Nat.odd k) (odd && Nat.odd n) then k else pred k
  | _, _ => k
  end.

Lemma parity_sound n centred r k : no_cover n centred r (by_parity n centred r k) -> no_cover n centred r k.
Proof.
  unfold by_parity. destruct centred, (parity r) eqn:P; auto. destruct eqb eqn:E; auto.
  intros no fs ? C. apply (no fs); [| assumption]. apply eqb_false_iff in E.
  pose proof (cover_parity _ _ _ _ P C). assert (length fs <> k) by congruence. lia.
Qed.

(** The search is on a face of dimension d. *)
Definition check_refutation n centred r k d classes t :=
  if (d =? n)%nat then check_search n centred r (by_parity n centred r k) classes t
  else (d <? n)%nat &&& check_search d false r k classes t.

Theorem refutation_sound n centred r k d classes t :
  check_refutation n centred r k d classes t = true -> ~ coverable n (sort_of centred) (meets r) k.
Proof.
  unfold check_refutation. intros H. apply not_coverable. destruct (d =? n)%nat.
  - eapply parity_sound, search_sound, H.
  - apply lazy_and in H as (?%Nat.ltb_lt & ?%search_sound). eauto using no_cover_from_face.
Qed.
