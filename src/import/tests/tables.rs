//! Names, roles and the choice of attributes.

use proptest::prelude::*;

use super::*;
use crate::fixtures::seeded;

#[test]
fn two_rows_with_one_name_are_refused_with_a_column_that_tells_them_apart() {
    let staff = "Name,Age,Home town\nJo,30,Oslo\nAl,31,Oslo\njo,32,Bern\n";
    assert_refused(table(staff), &["rows 2, 4", "--name Name --name 'Home town'"]);
    let (pack, _) =
        table_with(staff, Options { names: strings(&["name", "home_town"]), ..options() }).unwrap();
    assert_eq!(names(&pack), ["Jo Oslo", "Al Oslo", "jo Bern"]);
}

#[test]
fn name_columns_are_joined_and_a_part_that_another_holds_is_dropped() {
    let (pack, _) = table("ID,Name,Form,Type1,Type2\n6,Drake, ,Fire,Air\n6,Drake,Mega Drake X,Air, \n7,Ant,Giant,Bug,Fire\n").unwrap();
    assert_eq!(names(&pack), ["Drake", "Mega Drake X", "Ant Giant"]);
    assert_eq!(
        (keys(&pack), first_values(&pack)),
        (vec!["type"], json!([["Fire", "Air"], ["Air"], ["Bug", "Fire"]]))
    );
    assert_eq!(entries(&pack)[1].id, "mega-drake-x");
    assert_eq!(
        names(&table("First name,Last name,Age\nJo,Johnson,30\n").unwrap().0),
        ["Jo Johnson"]
    );
}

#[test]
fn rows_that_are_left_out_are_cited() {
    let (pack, said) = table("Name,Age\nJo,30\n,31\nAl,32\nJo,30\n").unwrap();
    assert_eq!(names(&pack), ["Jo", "Al"]);
    assert!(said.contains("no name: row 3") && said.contains("every cell: row 5"), "{said}");
}

#[test]
fn ids_aliases_titles_and_images_are_found() {
    let (pack, _) = table("id,Photo,Name,Nickname,Title,Age\nx1,https://example.com/1,Joanna,Jo|JJ,The Bold,30\nx2,,Al,,The Calm,31\n").unwrap();
    let entry = &entries(&pack)[0];
    assert_eq!(
        (&*entry.id, &entry.aliases, entry.title.as_deref()),
        ("x1", &strings(&["Jo", "JJ"]), Some("The Bold"))
    );
    assert_eq!(
        (&entry.images[..], keys(&pack)),
        (&[("icon".into(), "https://example.com/1".into())][..], vec!["age"])
    );
    let scripted = table_with(
        "Name,Age,Pic\nJo,1,javascript:alert(1)\n",
        Options { image: Some("Pic".into()), ..options() },
    );
    assert_refused(scripted, &["row 2, column \"Pic\""]);
}

#[test]
fn poor_attributes_are_left_out_with_the_reason() {
    let row = |n: usize| {
        format!(
            "{n},Person {n},{},Earth,p{n}@example.com,{},{}\n",
            ["Red", "Blue", "Green"][n % 3],
            n * 7 % 11,
            if n == 3 { "x" } else { "" }
        )
    };
    let (pack, said) = table(format!(
        ",Name,Team,Planet,Mail,Score,Remark\n{}",
        (0..40).map(row).collect::<String>()
    ))
    .unwrap();
    assert_eq!(keys(&pack), ["team", "score"]);
    for reason in [
        "\"Column 1\": an id",
        "\"Planet\": the same",
        "\"Mail\": prose or addresses",
        "\"Remark\": mostly empty",
        "--attribute Team --attribute Score",
    ] {
        assert!(said.contains(reason), "{said}");
    }
}

#[test]
fn a_key_is_its_label_in_snake_case_and_may_be_a_reserved_heading() {
    let asked = Options {
        attributes: strings(&[
            "Sp. Atk",
            "releaseYear",
            "Title",
            "Size (m)",
            "Size [m]",
            "Both=Title+Sp. Atk",
        ]),
        ..options()
    };
    let (pack, _) =
        table_with("Name,Sp. Atk,releaseYear,Title,Size (m),Size [m]\nA,1,2,Dr,3,4\n", asked)
            .unwrap();
    assert_eq!(keys(&pack), ["sp_atk", "release_year", "title", "size_m", "size_m_2", "both"]);
    assert_refused(
        table_with("Name,Height\nA,1\n", Options { attributes: strings(&["Hieght"]), ..options() }),
        &["Did you mean \"Height\""],
    );
}

#[test]
fn an_import_never_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("table.csv"), folder.path().join("new/pack"));
    let import = |text: &str| {
        std::fs::write(&file, text).unwrap();
        crate::import::table(&file, &out, &options(), &mut Report::default()).err()
    };
    assert!(import("Name,Age\nFirst,1\n").is_none());
    assert!(import("Name,Age\nSecond,2\n").unwrap().to_string().contains("never overwrites"));
    assert!(std::fs::read_to_string(out.join("entries.csv")).unwrap().contains("First"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_text_comes_back_unchanged_and_none_is_written_as_a_formula(text in r#"['=+@-]{0,3}[a-z][a-z=|\\",;' ]{0,8}[a-z]q"#) {
        let folder = tempfile::tempdir().unwrap();
        let (file, out) = (folder.path().join("table.json"), folder.path().join("pack"));
        std::fs::write(&file, json!([{"Name": "x", "Text": text, "List": [text, text.to_uppercase()]}]).to_string()).unwrap();
        let typed = Options { attributes: strings(&["Text", "List"]), types: vec![("Text".into(), crate::rules::AttributeType::Text)], ..options() };
        let pack = crate::import::table(&file, &out, &typed, &mut Report::default()).unwrap();

        let cells = &entries(&pack)[0].cells;
        prop_assert_eq!(json!([AttributeValue(&cells[0]), AttributeValue(&cells[1])]), json!([text, [text, text.to_uppercase()]]));
        let written = std::fs::read_to_string(out.join("entries.csv")).unwrap();
        prop_assert!(crate::pack::csv_rows(&written, b',').all(|row| row.cells.iter().all(|cell| !cell.starts_with(['=', '+', '-', '@']))));
    }
}

#[test]
fn the_header_and_the_names_are_found_in_awkward_tables() {
    let rows = "Ann,Oslo,30\nBob,Rome,31\nCy,Pisa,32\n";
    let headed = |header: &str| format!("{header}\n{rows}");
    for (text, expected) in [
        (headed(",Info,Info\nWho,City,Age"), ["city", "age"]),
        (headed("Squad list,Updated,2024-05-01\nName,City,Age"), ["city", "age"]),
        (headed("Top scorers,this season,updated weekly\nName,City,Age"), ["city", "age"]),
        (headed("Name,City,Size\nName,City,Height"), ["city", "height"]),
        (headed("Name,City,Age\n,,years"), ["city", "age_years"]),
        (headed("Driver,Team Name,Wins") + "Average,,31\n", ["team_name", "wins"]),
        ("Name,Size,\n,Height,Weight\nAnn,1,2\nBob,3,4\nCy,5,6\n".into(), ["size_height", "weight"]),
        (r#"{"Name":{"0":"Ann","1":"Bob","2":"Cy"},"A":{"0":1,"1":2,"2":2},"B":{"0":3,"1":4,"2":4}}"#.into(), ["a", "b"]),
        (r#"{"Name":["Ann","Bob","Cy"],"A":[1,2,2],"B":[3,4,4]}"#.into(), ["a", "b"]),
        (r#"{"meta":[{"v":1}],"data":{"Ann":{"city":"Oslo","b":1},"Bob":{"city":"Rome","b":2},"Cy":{"city":"Pisa","b":2}}}"#.into(), ["city", "b"]),
    ] {
        let (pack, _) = table(&text).unwrap_or_else(|faults| panic!("{text}: {faults}"));
        assert_eq!((names(&pack), keys(&pack)), (vec!["Ann", "Bob", "Cy"], expected.to_vec()), "{text}");
    }
    assert_refused(
        table("Cat,Mammal,Land\nEagle,Bird,Air\nDog,Mammal,Land\n"),
        &["looks like an entry"],
    );
    assert_eq!(names(&table("First name,Last name,Age\nLi,Li,30\n").unwrap().0), ["Li Li"]);
}

#[test]
fn what_is_kept_in_doubt_is_cited() {
    let (_, said) = table("Name,Team,Age\nForwards,,\nAnn[1],A,30\nBob,B,(2)\n").unwrap();
    assert!(
        ["row 2 (\"Forwards\")", "mark: \"Ann[1]\"", "minus in row 4"]
            .iter()
            .all(|part| said.contains(part)),
        "{said}"
    );
    let forced =
        Options { types: vec![("Gross".into(), crate::rules::AttributeType::Number)], ..options() };
    assert_refused(
        table_with(b"Name,Team,Gross\nA,x,10\nB,y,20[1]\n", forced),
        &["row 3 (\"20[1]\")"],
    );
}
