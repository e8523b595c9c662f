"""Small character files, made up for the tests."""

import json

STANDARD = (
    *(
        ("eye", "Eyes", -9, "-"),
        ("skull", "Skull", -7, "3-4"),
        ("face", "Face", -5, "5"),
        ("leg", "Right Leg", -2, "6-7"),
    ),
    *(
        ("arm", "Right Arm", -2, "8"),
        ("torso", "Torso", 0, "9-10"),
        ("groin", "Groin", -3, "11"),
        ("arm", "Left Arm", -2, "12"),
    ),
    *(
        ("leg", "Left Leg", -2, "13-14"),
        ("hand", "Hand", -4, "15"),
        ("foot", "Foot", -4, "16"),
        ("neck", "Neck", -5, "17-18"),
    ),
)


def body(locations=STANDARD, name="Humanoid", roll="3d", **dr):
    rows = [
        {
            "id": kind,
            "table_name": title,
            "hit_penalty": penalty,
            "calc": {"roll_range": rolls, "dr": dr.get(kind, {"all": 2 * (kind == "skull")})},
        }
        for kind, title, penalty, rolls in locations
    ]
    return {"body_type": {"name": name, "roll": roll, "locations": rows}}


def gcs(values=(), **parts):
    values = {
        "st": 10,
        "dx": 12,
        "iq": 10,
        "ht": 10,
        "basic_speed": 5.5,
        "basic_move": 5,
        "hp": 10,
        "fp": 10,
    } | dict(values)
    attributes = [
        {"attr_id": key, "calc": value if isinstance(value, dict) else {"value": value}}
        for key, value in values.items()
        if value is not None
    ]
    sheet = {
        "version": 5,
        "profile": {"name": "Wren"},
        "attributes": attributes,
        "settings": body(),
        "calc": {"basic_lift": "20 lb"},
    }
    return json.dumps(sheet | parts)


def gear(name, pounds=0, **more):
    return {
        "description": name,
        "equipped": True,
        "quantity": 1,
        "calc": {"extended_weight": f"{pounds:,} lb"},
    } | more


def gca(name="Wren", extra=""):
    scores = {
        "ST": 12,
        "DX": 11,
        "Hit Points": 14,
        "Basic Speed": 5.25,
        "Dodge": 9,
        "Encumbrance Penalty": 1,
        "Perception": 10,
        "Vision": 13,
    }
    attributes = "".join(
        f"<trait><name>{key}</name><score>{value}</score></trait>" for key, value in scores.items()
    )
    figures = {
        "skillscore": 13,
        "damage": "2d",
        "armordivisor": 2,
        "damtype": "cut",
        "parryscore": 10,
        "parry": "0U",
    }
    mode = "".join(f"<char{key}>{value}</char{key}>" for key, value in figures.items())
    return (
        f"<gca5 xmlns='gca5'><character><name>{name}</name>{extra}"
        "<body><bodyitem><name>Torso</name><dr>4/2*</dr></bodyitem>"
        "<bodyitem><name>LeftArm</name><dr>1</dr></bodyitem></body>"
        f"<traits><attributes>{attributes}</attributes>"
        "<advantages><trait><name>Combat Reflexes</name><level>1</level></trait></advantages>"
        f"<equipment><trait><name>Axe</name><attackmodes><attackmode>{mode}</attackmode></attackmodes></trait>"
        "</equipment></traits></character></gca5>"
    )
