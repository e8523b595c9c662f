import pytest

from gmscreen.optional.mass_combat.records import battle_of
from gmscreen.optional.mass_combat.troops import troops_of
from gmscreen.rules.base import Refusal
from tests.support import play


def force(game, name):
    return next(each for each in battle_of(game.campaign).forces if each.name == name)


def element(game, name):
    return next(each for each in troops_of(game.campaign).values() if each.name == name)


@pytest.mark.parametrize(
    ("words", "order", "said"),
    [
        (
            "pitched map 20x30 initiative Blue",
            ["Blue", "Red"],
            ["Red sets up within 5 hexes of its home edge\n", "3 earthworks"],
        ),
        ("pitched map 30x21 first Red", ["Red", "Blue"], ["within 6 hexes", "1 earthwork", "3 earthworks"]),
        (
            "pitched ambushed Red",
            ["Blue", "Red"],
            ["Red sets up within 5 hexes of the center", "at least 5 hexes"],
        ),
        (
            "encounter map 25 initiative Red encamped Blue",
            ["Red", "Blue"],
            ["within 3 hexes", "3 earthworks"],
        ),
        (
            "encounter ambushed Blue",
            ["Red", "Blue"],
            ["5 to 10 hexes from its home edge; it is confused", "any edge"],
        ),
    ],
)
def test_setting_up(war, words, order, said):
    answer = war.run(f"battle {words} day")
    assert answer.facts["order"] == order
    assert all(each in "\n".join(entry.text for entry in answer.entries) for each in said)


@pytest.mark.parametrize(("tl", "roll", "night"), [(7, 3, False), (7, 4, True), (6, 4, False), (6, 5, True)])
def test_light(game, tl, roll, night):
    play(game, f"option mass-combat on; element A for Red ts 1 tl {tl}; element B for Blue ts 1 tl 1")
    assert play(game, f"battle pitched ={roll}")["night"] is night


def test_confusion_lasts_one_turn(war):
    play(war, "battle pitched initiative Red surprised Red day")
    for line in ("fire Rifles1 at Pikes1", "march Rifles1 clear"):
        with pytest.raises(Refusal, match="confused"):
            play(war, line)
    assert play(war, "phase turn; phase turn; march Rifles1 clear")["left"] == 1


def test_six_phases_a_turn_and_five_minutes_a_round(battle):
    seen = [play(battle, "phase") for _ in range(12)]
    assert [each["phase"] for each in seen[:6]] == [
        "fire",
        "movement",
        "air-exit",
        "close-combat",
        "pin-recovery",
        "air",
    ]
    assert [(each["round"], each["turn"]) for each in seen[5::6]] == [(1, "Blue"), (2, "Red")]
    assert battle.campaign.scene.clock == 300


@pytest.mark.parametrize(
    ("kind", "costs"),
    [
        ("foot", [1, 2, 2, 1, 1, 2, 2, 2]),
        ("mech", [1, 2, 2, 2, 1, 5, 2, 3]),
        ("motor", [1, 3, 3, 1, 0.5, 4, 2, 4]),
        ("mounted", [1, 3, 2, 1, 0.5, 2, 2, 3]),
        ("mounted as mountain as jungle as swampland", [1, 1, 1, 1, 0.5, 1, 2, 2]),
        ("motor as hovercraft", [1, 4, 4, 1, 0.5, 1, 1, 4]),
    ],
)
def test_movement_costs(war, kind, costs):
    hexes = ("clear", "high-ground", "woods", "built-up", "road", "swamp", "stream clear", "stream woods")
    assert [play(war, f"march as {kind} {each}")["cost"] for each in hexes] == costs


def test_marching_spends_points_and_a_cp_buys_another_move(battle):
    play(
        battle,
        (
            "commander with Rifles2 leadership 12 strategy 12; battle end; "
            "battle pitched initiative Red day; march Rifles1 clear"
        ),
    )
    with pytest.raises(Refusal, match="costs 2 MP, and Rifles 1 has 1"):
        play(battle, "march Rifles1 woods")
    play(battle, "march Rifles1 woods far-cp")
    assert (element(battle, "Rifles 1").terrain, force(battle, "Red").cp) == ("woods", 4)
    with pytest.raises(Refusal, match="another move"):
        play(battle, "march Rifles1 clear cp")
    with pytest.raises(Refusal, match="hovercraft"):
        play(battle, "march Rifles2 water")


def test_transport(battle):
    play(battle, "element Truck for Red ts 1 motor wt 4 transport 2 tl 7; phase")
    with pytest.raises(Refusal, match="carries WT 2, not 3"):
        play(battle, "board Rifles1..3 on Truck")
    assert play(battle, "board Rifles1..2 on Truck; march Truck road x2 ending woods")["left"] == 1
    play(battle, "dismount Rifles1")
    assert (element(battle, "Rifles 1").terrain, element(battle, "Truck").spent) == ("woods", 5)
    with pytest.raises(Refusal, match="has 0"):
        play(battle, "march Rifles1 clear")
    assert play(battle, "phase turn; assault Pikes1 at Truck,Rifles2 =12")["defense"] == 1
    assert element(battle, "Rifles 2").fate == "eliminated"


@pytest.mark.parametrize(("roll", "fate"), [(3, "gone"), (4, "")])
def test_aircraft_leave_in_the_enemys_turn(battle, roll, fate):
    play(battle, "element Jet for Red ts 99 air fa wt 8 tl 7; sortie Jet; phase turn")
    with pytest.raises(Refusal, match="aircraft leave first"):
        play(battle, "assault Pikes1 at Rifles1 =7")
    play(battle, f"phase close-combat ={roll}")
    assert (element(battle, "Jet").aloft, element(battle, "Jet").fate) == (False, fate)


def test_the_impetuous_must_attack(battle):
    play(battle, "element Horde for Red ts 4 impetuous tl 1; march Horde clear beside Pikes1")
    with pytest.raises(Refusal, match="Horde must attack"):
        play(battle, "phase turn")
    assert play(battle, "assault Horde at Pikes1 =7; phase turn")["turn"] == "Blue"


def test_command_points(war):
    play(war, "add Ada pc; skill ada Leadership 13; skill ada Strategy 14; commander ada with Rifles4")
    play(war, "commander with Pikes9 =2 =4; battle pitched initiative Red day")
    assert [force(war, name).cp for name in ("Red", "Blue")] == [6, 5]
    assert play(war, "fire Rifles1 at Pikes1 cp =3")["result"] == "DE"
    assert play(war, "fire Rifles2 at Pikes2 cp their-cp =3")["result"] == "P"
    with pytest.raises(Refusal, match="no further than 10"):
        play(war, "fire Rifles3 at Pikes3 their-far-cp")
    with pytest.raises(Refusal, match="cannot plan"):
        play(war, "regroup")
    assert play(war, "phase turn; phase turn; regroup =9")["cp"] == 6
    play(war, "deploy Rifles4 eliminated =6")
    assert play(war, "commander with Rifles1 leadership 12 strategy 12")["cp"] == 0


@pytest.mark.parametrize(("theirs", "cp"), [(50, 1), (51, 0)])
def test_c3i(battle, theirs, cp):
    play(battle, f"element HQ for Red ts (100) c3i tl 7; element Tent for Blue ts ({theirs}) c3i tl 7")
    play(battle, "commander with HQ leadership 10 strategy 10; phase pin-recovery")
    assert force(battle, "Red").cp == cp
    assert play(battle, "regroup =13")["cp"] == cp + 1


def test_demoralization_victory_and_loot(war):
    play(
        war,
        (
            "commander with Pikes10 leadership 8 strategy 8; "
            "battle pitched initiative Blue day; deploy Pikes1..5 eliminated"
        ),
    )
    assert not force(war, "Blue").demoralized
    play(war, "deploy Pikes6 eliminated")
    with pytest.raises(Refusal, match="demoralized"):
        play(war, "assault Pikes7 at Rifles1")
    play(war, "march Pikes8..9 clear off; rally Pikes7; assault Pikes7 at Rifles1 =2")
    assert "held by Red" in war.run("deploy Pikes10 fled").text
    assert play(war, "battle end") == {"victors": ["Red"], "loot": 7 * 40_000 / 5}
    assert [each.name for each in troops_of(war.campaign).values() if each.force == "Blue"] == [
        "Pikes 8",
        "Pikes 9",
        "Pikes 10",
    ]
    play(war, "undo")
    assert element(war, "Pikes 1").fate == "eliminated"


def test_allies_take_their_turns_together_and_a_divided_army_shares_cp(war):
    play(war, "element Scouts for Green ts 9 tl 7; army Green ally Red divided")
    play(
        war,
        "commander with Scouts leadership 14 strategy 14; commander with Rifles1 leadership 12 strategy 12",
    )
    assert play(war, "battle pitched initiative Red first Green day")["order"] == ["Green", "Red", "Blue"]
    assert [force(war, name).cp for name in ("Green", "Red")] == [3, 3]
    with pytest.raises(Refusal, match="an ally"):
        play(war, "assault Scouts at Rifles1")
    assert play(war, "army Green ally Blue; assault Scouts at Rifles1 =9")["odds"] == "1:10"


def test_a_late_force_comes_on_less_than_the_rounds_passed(war):
    play(war, "element Scouts for Green ts 9 tl 7; army Green late; battle pitched initiative Blue day")
    play(war, *["phase turn"] * 3, "phase turn =2", "phase turn")
    assert force(war, "Green").late == 0
    turns = [play(war, line)["turn"] for line in ("phase turn =2", "phase turn", "phase turn")]
    assert turns == ["Blue", "Red", "Green"]


CLEAN = (
    "Name,Count,TS,Class,WT,Mob,Features,TL,Raise\n"
    'Lancers,2,5,"Cv, F",2,Mtd,"Impetuous, Terrain (Woodlands)",3,$200K\n'
    'Halftrack,1,"(1,500)","(Arm), T2",4,Mech,,6,"40,000"\n'
)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        ("Order of battle\n\n" + CLEAN.replace("\n", "\r\n").replace("Class", "CLASSES"), "utf-16"),
        (
            (
                "Unit;Qty;TS;Class;WT;Mobility;Features;TL;Cost\n"
                "Lancers;2;5;cavalry "
                "fire;2;mounted;impetuous, "
                "woodlands;3;200000\n;;\nHalftrack;1;-1500;anti-armor, t2;4;mechanized;–;6;40k"
            ),
            "cp1252",
        ),
    ],
)
def test_a_roster_from_a_spreadsheet(game, tmp_path, text, encoding):
    (tmp_path / "Gold.csv").write_bytes(text.encode(encoding))
    play(game, "option mass-combat on; element-import Gold.csv")
    lancer, _, track = troops_of(game.campaign).values()
    assert (lancer.name, lancer.force, lancer.classes, lancer.features, lancer.cost) == (
        "Lancers 1",
        "Gold",
        ("fire", "cavalry"),
        ("impetuous", "woodlands"),
        200_000,
    )
    assert (track.ts, track.support, track.classes, track.transport, track.mobility) == (
        1500,
        True,
        ("anti-armor",),
        2,
        "mechanized",
    )


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Galley,1,5,Nav,1,Coast,,3,0", "Row 4: “coast” is no class"),
        ("Mob,1,,,1,Foot,,3,0", "Row 4: It has no TS"),
        ("Mob,5000,1,,1,Foot,,3,0", "from 1 to 1,000"),
        ("Tank,1,9,F,,Mech,,7,0", "needs a WT"),
    ],
)
def test_a_faulty_row_refuses_the_file(game, tmp_path, row, message):
    (tmp_path / "red.csv").write_text(CLEAN + row)
    with pytest.raises(Refusal, match=message):
        play(game, "option mass-combat on; element-import red.csv")
    assert not troops_of(game.campaign)


def test_a_cp_can_be_spent_on_both_moves_at_once(war):
    play(war, "commander with Rifles2 leadership 12 strategy 12; battle pitched initiative Red day")
    assert play(war, "march Rifles1 clear x4 cp")["left"] == 0
    with pytest.raises(Refusal, match="costs 4 MP"):
        play(war, "march Rifles3 clear woods clear cp")


def test_boarding_is_free_while_setting_up(battle):
    play(
        battle,
        "element Armor for Red ts 9 armor mech wt 4 transport 1 tl 7 cost $50k; board Rifles1 on Armor",
    )
    assert (battle_of(battle.campaign).phase, element(battle, "Armor").spent) == ("air", 0)


def test_a_pc_who_leads_rolls_the_dice_and_they_go_to_the_attacks(battle):
    play(
        battle,
        (
            "add Ada pc; add Bo pc; attach bo to Pikes1 along; "
            "commander ada with Rifles1 leadership 15 strategy 15"
        ),
    )
    with pytest.raises(Refusal, match="give the player’s 2d"):
        play(battle, "fire Rifles1 at Pikes1")
    assert play(battle, "fire Rifles1 at Pikes1..3 =7 =7")["attack"] == 80 * 1.2
    assert [element(battle, f"Pikes {n}").fate for n in (1, 2, 3)] == ["eliminated", "eliminated", ""]
    assert [owed.kind for owed in battle.campaign.owed] == ["injury"]


@pytest.mark.parametrize(("line", "cp"), [("army Red alone", 6), ("army Red ally Green divided", 3)])
def test_cp_are_shared_only_among_the_commanders_that_there_are(war, line, cp):
    play(war, "element Scouts for Green ts 9 tl 7; army Green ally Red divided", line)
    assert play(war, "commander with Scouts leadership 12 strategy 12")["cp"] == cp


def test_a_second_import_does_not_double_the_army_unless_forced(game, tmp_path):
    (tmp_path / "red.csv").write_text(CLEAN)
    play(game, "option mass-combat on; element-import red.csv; element-import red.csv for Blue")
    for line in ("element-import red.csv", "element-import red.csv for BLUE"):
        with pytest.raises(Refusal, match="has Lancers already"):
            play(game, line)
    play(game, "element-import red.csv force")
    assert len(troops_of(game.campaign)) == 9
