from pathlib import Path

import pytest

from grammars.queries.inventory import QueryInventory
from ilp.databases.opening import open_database

EXAMPLES = Path(__file__).parents[3] / "examples"


def links(database):
    relations = database.signature.relations.values()
    return {(each.name, *pair) for each in relations for pair in each.pairs}


def test_airline():
    database = open_database(EXAMPLES / "airline" / "tables")
    assert links(database) >= {
        ("origin", "flight", "airport"),
        ("destination", "flight", "airport"),
        ("supervisor", "crew", "crew"),
        ("base_airport", "crew", "airport"),
        ("flight_crew", "flight", "crew"),
    }
    assert database.signature.attributes["range"].unit == "km"
    assert database.query("airportid('AWK')").items == ["Aldercrest International"]
    assert database.query("serial_no_1(aircraftid('Blue Petrel'))").items == ["000379"]
    assert "Astrid Vellacourt" in database.query("supervisor(all)").items
    assert not database.notes


def test_like_columns_share_a_type_and_a_relation():
    database = open_database(EXAMPLES / "shop" / "tables")
    assert links(database) >= {("city", "customer", "city"), ("city", "supplier", "city")}


def test_restaurants(restaurants):
    database = open_database(restaurants / "restaurants.sqlite")
    assert "location" not in database.signature.types
    assert ("street", "restaurant", "street") in links(database)
    assert database.query("count(restaurant(all))").items == [9589]
    bay_area = "city_2(region_2(regionid('bay area')))"
    chinese = f"count(intersection(food_type_2(food_typeid('chinese')), {bay_area}))"
    assert database.query(chinese).items == [1044]
    assert "'RESTAURANT_ID' is declared to refer" in database.notes[0]
    assert "5 such row(s) have no partner" in database.notes[1]


def test_namesakes_without_an_id_stay_apart(files):
    database = open_database(files(people_csv="name,age\nAnn,30\nAnn,40\nBo,\n"))
    assert database.query("count(person(all))").items == [3]
    assert database.query("average(age_1(person(all)))").items == [35]


def test_a_table_of_codes_has_numbered_rows(files):
    database = open_database(files(mushrooms_csv="cap-shape,bruises\nx,t\nf,f\nx,t\nx,f\n"))
    assert database.query("bruises(cap_shape_2(cap_shapeid('x')))").items == [1, 3]
    assert database.description.types["cap_shape"].words == ("cap shape",)


def test_keys_that_all_start_at_one(files):
    folder = files(
        teams_csv="id,name,players\n1,Reds,2\n2,Blues,1\n",
        players_csv="id,name,team_id,mentor_id,shirt_id\n1,Al,1,,7\n2,Bo,1,1,8\n3,Cy,2,1,7\n",
    )
    assert links(open_database(folder)) == {
        ("team", "player", "team"),
        ("mentor", "player", "player"),
        ("shirt_id", "player", "shirt_id"),
    }


def test_references_by_name_and_in_another_language(files):
    folder = files(
        kunden_csv="KundenNr;Firma;Ort\n1;Müller;Köln\n2;Çelik;Bonn\n",
        orte_csv="Ort;Fläche (km²)\nKöln;405,02\nBonn;141,06\nUlm;118,7\n",
        aufträge_csv="Nr;KundenNr;Betrag\n1;1;1.200\n2;1;0,5\n3;2;7\n",
    )
    database = open_database(folder)
    assert database.query("sum(betrag_1(kunden_2(ort_2(orteid('koln')))))").items == [1200.5]


def test_a_unique_role_and_a_one_to_one_table(files):
    folder = files(
        cities_csv="city_id,name\n10,Rome\n11,Oslo\n12,Bergen\n",
        countries_csv="country_id,name,capital_id\n1,Italy,10\n2,Norway,11\n",
        statistics_csv="country_id,area\n1,302\n2,385\n",
    )
    database = open_database(folder)
    assert database.query("capital(all)").items == ["Oslo", "Rome"]
    assert database.query("largest_one(area_1(country(all)))").items == ["Norway"]


def test_columns_with_the_same_values_are_one_category(files):
    database = open_database(
        files(games_csv="home team,away team\nAjax,PSV\nPSV,Twente\nTwente,Ajax\nAjax,Twente\n")
    )
    assert links(database) == {("home_team", "game", "team"), ("away_team", "game", "team")}


def test_spellings_of_a_category_are_one_value(files):
    database = open_database(files(pets_csv="name,kind\nA,cat\nB,cat\nC,Cat\nD,dog\n"))
    assert database.query("kind(all)").items == ["cat", "dog"]
    assert "'Cat' is taken to be the same kind as 'cat'" in database.notes[0]


def test_odd_keys_are_reported(files):
    folder = files(
        shops_csv="id,name,size\n1,A,5\n2,B,6\n2,B,7\n,C,8\n3,D,9\n",
        sales_csv="shop_id,amount\n1,10\n1,20\n9,30\n",
    )
    database = open_database(folder)
    notes = "\n".join(database.notes)
    assert database.query("count(shop(all))").items == [5]
    assert "shops.csv: 2 row(s) lack a key in 'id' or repeat one" in notes
    assert "sales.csv, line 4: no shop has the key '9'" in notes


@pytest.mark.parametrize(
    "header", ["count,date,not,max", "part,partid,part_1,Part 2", "%,#,2024,名"]
)
def test_awkward_headers_give_distinct_symbols(files, header):
    database = open_database(files(parts_csv=f"name,{header}\nA,x,u,3,5\nB,x,u,4,6\n"))
    inventory = QueryInventory(database.signature)
    assert len(inventory.symbols) == len({frame.symbol for frame in inventory.frames})
    values = [database.query(f"{a}_1(part(all))").items for a in database.signature.attributes]
    assert values == [[3, 4], [5, 6]]


def test_family_facts(files):
    facts = """parent(tom, bob). parent(tom, liz). parent(bob, ann).
               male(tom). male(bob). female(liz). female(ann).
               age(tom, 70). age(bob, 45). likes(ann, [tea, jam]). likes(bob, tea)."""
    database = open_database(files(family_pl=facts) / "family.pl")
    assert database.query("female(parent_1(thingid('tom')))").items == ["liz"]
    assert database.query("smallest_one(age_1(parent(all)))").items == ["bob"]
    assert database.query("likes_2(likesid('tea'))").items == ["ann", "bob"]


def test_a_predicate_that_lists_everything_names_the_type(files):
    facts = "person(al). person(bo). knows(al, bo). gave(al, bo, 3). gave(al, bo, 4)."
    database = open_database(files(a_pl=facts) / "a.pl")
    assert set(database.signature.types) == {"person", "gave"}
    assert database.query("sum(gave_arg3_1(gave(all)))").items == [7]


def test_facts_in_geobases_schema_are_geography(geobase, geography):
    assert geobase.description == geography.description


def test_a_role_may_be_filled_in_many_tables(files):
    rows = "name,owner_user_id\nA{0},7\nB{0},7\n"
    tables = {f"list{n}_csv": rows.format(n) for n in range(70)}
    database = open_database(files(users_csv="user_id,name\n7,Ann\n8,Bo\n", **tables))
    assert database.query("owner_user(all)").items == ["Ann"]


MEMBERS = "First Name,Last Name,age\nAnn,Lee,30\nAnn,Ng,40\nBo,Ng,50\nCy,n/a,60\n"


def test_first_and_last_names_are_one_name(files):
    database = open_database(files(members_csv=MEMBERS))
    assert database.query("member(all)").items == ["Ann Lee", "Ann Ng", "Bo Ng", "Cy"]
    assert database.query("age_1(last_name_2(last_nameid('Ng')))").items == [40, 50]


@pytest.mark.parametrize(
    ("games", "relation"),
    [
        ("first name,last name,points\nAnn,Ng,3\nAnn,Ng,4\nAnn,Lee,5\n", "member"),
        ("winner,points\nAnn Ng,3\nAnn Ng,4\nAnn Lee,5\n", "winner"),
    ],
)
def test_a_row_is_referred_to_by_its_full_name(files, games, relation):
    database = open_database(files(members_csv=MEMBERS, games_csv=games))
    assert database.query(f"sum(points_1({relation}_2(memberid('Ann Ng'))))").items == [7]
    assert database.description.types["member"].words == ("member",)
    assert not database.notes


def test_an_ignored_column_is_no_part_of_a_name(files):
    hint = '[tables.members]\ncolumns = { "Last Name" = "ignore" }'
    database = open_database(files(members_csv=MEMBERS, ilp_toml=hint))
    assert database.query("member(all)").items == ["Ann", "Bo", "Cy"]


def test_a_name_of_its_own_comes_before_that_of_a_contact(files):
    rows = "name,first name,last name\nAcme,Ann,Lee\nZenith,Bo,Ng\n"
    database = open_database(files(firms_csv=rows))
    assert database.query("firm(all)").items == ["Acme", "Zenith"]
    assert set(database.signature.types) == {"firm", "first_name", "last_name"}


@pytest.mark.parametrize("header", ["largest", "smallest", "equals"])
@pytest.mark.parametrize("notation", ["prolog", "lambda"])
def test_no_derived_symbol_hides_an_operator(files, header, notation):
    database = open_database(files(parts_csv=f"name,price,{header}\nA,3,x\nB,4,x\nC,5,u\n"))
    ends = "union(largest_one(price_1(part(all))), smallest_one(price_1(part(all))))"
    assert database.query(database.write(database.read(ends), notation)).items == ["A", "C"]


def test_ids_links_and_extensions_can_be_asked_for(files):
    folder = files(
        parts_csv="part_id,name\n7,Awl\n8,Bit\n9,Cog\n",
        customers_csv="customer_id,name\n1,Ann\n2,Bo\n",
        orders_csv="id,customer_id,part_id\n1,1,7\n2,1,7\n3,2,8\n",
        recalls_csv="part_id,cost\n7,5\n9,6\n",
    )
    database = open_database(folder)
    assert database.query("part_id_1(partid('Bit'))").items == [8]
    assert database.query("count(order(customer_2(customerid('Ann'))))").items == [2]
    assert database.query("order_1(customerid('Ann'))").items == ["Awl"]
    assert database.query("recall(all)").items == ["Awl", "Cog"]


def test_a_column_of_zeros_and_ones_is_a_number_too(files):
    database = open_database(files(players_csv="name,goals\nAl,1\nBo,0\nCy,1\n"))
    assert database.query("sum(goals_1(player(all)))").items == [2]
    assert database.query("goals(all)").items == ["Al", "Cy"]


def test_tags_are_several_values_and_places_are_not(files):
    rows = """name,tags,place
              A,"graphics, games","Paris, Texas"
              B,games,"Austin, Texas"
              C,"games, sound","Paris, Texas"
              D,"sound, graphics","Reno, Nevada"
           """
    database = open_database(files(programs_csv=rows))
    assert database.query("tags_2(tagsid('games'))").items == ["A", "B", "C"]
    assert database.query("count(place(all))").items == [3]


def test_na_is_missing_except_among_codes(files):
    database = open_database(files(birds_csv="sex,land\nmale,NA\nNA,ZA\nfemale,ZA\nmale,NA\n"))
    assert database.query("sex(all)").items == ["female", "male"]
    assert database.query("land(all)").items == ["NA", "ZA"]


def test_a_key_is_found_from_its_values_alone(files):
    folder = files(
        teachers_csv="id,name\n1082,Ann\n1121,Bo\n7134,Cy\n",
        pupils_csv="name,guide,age\nDi,1121,9\nEd,7134,9\nFlo,1121,8\n",
    )
    assert links(open_database(folder)) == {("guide", "pupil", "teacher")}


def test_keys_under_short_headers(files):
    folder = files(
        lawyers_csv="atty_no,name,mgr\n1,Ann,\n2,Bo,1\n3,Cy,1\n",
        cases_csv="name,lead_atty,days\nA,2,1\nB,2,3\nC,3,3\n",
    )
    assert links(open_database(folder)) == {
        ("mgr", "lawyer", "lawyer"),
        ("lead_atty", "case", "lawyer"),
    }


def test_a_table_may_be_referred_to_by_two_columns(files):
    folder = files(
        lands_csv="land_id,code,name\n1,FR,France\n2,PE,Peru\n",
        towns_csv="name,land_id\nLyon,1\nNice,1\nLima,2\n",
        rivers_csv="name,land_code\nLoire,FR\nSeine,FR\n",
    )
    database = open_database(folder)
    assert database.query("river(land_2(land_1(townid('Lyon'))))").items == ["Loire", "Seine"]


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ("Title,FirstName,LastName\nClerk,Ann,Lee\nCook,Bo,Ng\n", "full name"),
        ("ContactName,CompanyName\nAnn Lee,Acme\nBo Ng,Zenith\n", "CompanyName"),
        ("title,name\nClerk,Ann\nCook,Bo\n", "name"),
        ("loan_type,amount\ncar,1\nhouse,2\n", "rowid"),
    ],
)
def test_naming_columns(files, rows, name):
    database = open_database(files(customers_csv=rows))
    assert database.description.types["customer"].rows[0].name == name


def test_a_header_may_be_its_own_unit(files):
    database = open_database(files(tracks_csv="name,Milliseconds\nA,30\nB,40\n"))
    assert database.signature.attributes["milliseconds"].unit == "milliseconds"
