import pytest

from agent.listings.importing.values.people import mask_mentions
from agent.listings.importing.values.privacy import mask


def public(office):
    return "".join(flat.model_dump_json() for flat in office.listings()) + office.said


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Quiet. Call Nora Quill Today!", "Quiet. Call ••• Today!"),
        ("Keys with Mrs. Quill", "Keys with •••"),
        ("Sunny. Nora Quill (512) 555-0123", "Sunny. ••• •••"),
        ("随时看房，联系人：赵小满", "随时看房，联系人：•••"),
        ("好房找赵女士看", "好房找•••看"),
        ("南北通透 赵小满13800000000", "南北通透 ••••••"),
        ("加微信zhao_88看房", "加微信•••看房"),
    ],
)
def test_a_name_that_the_text_gives_away_is_masked(text, masked):
    assert mask_mentions(mask(text)) == masked


@pytest.mark.parametrize(
    "text", ["Call Today For Details", "Owner pays water", "Recall Street", "房东直租", "联系方便", "9 Quill Rd •••"]
)
def test_ordinary_words_are_no_names(text):
    assert mask_mentions(text) == text


@pytest.mark.parametrize("heading", ["Owner", "Listing Agent", "Makelaar", "发布人"])
def test_an_owner_is_masked_in_every_public_text(office, heading):
    office.load(
        f"Title,Rent,Address,Deposit,Amenities,Description,{heading}\n"
        'NORA QUILL lets a loft,900,1 Elm St c/o Nora Quill,To Nora,"Pool, Nora Quill",Quill lives upstairs,'
        '"Quill, Nora"'
    )
    assert not {"nora", "quill"} & set(public(office).lower().replace('"', " ").split())
    assert office.listings()[0].features == ("pool",)


def test_a_place_named_like_its_owner_keeps_its_name(office):
    [flat] = office.read("Title,Address,Rent,Landlord\nLoft on Quill Road,1 Quill Road,900,Nora Quill")
    assert (flat.title, flat.address) == ("Loft on Quill Road", "1 Quill Road")


@pytest.mark.parametrize(
    "content", ["Name,Address,Rent,Mobile\nNora Quill,1 Elm St,900,07700 900123", "名称,租金\n赵女士,900"]
)
def test_a_column_of_people_is_no_title(office, content):
    assert office.read(content)[0].title is None


def test_a_building_with_a_phone_is_no_person(office):
    assert office.read("Name,Rent,Phone\nElm Court,900,512-555-0123")[0].title == "Elm Court"


@pytest.mark.parametrize("heading", ["Notes", "Remarks", "备注"])
def test_notes_are_public_only_when_mapped(office, heading):
    content = f"Ref,Rent,{heading}\nA,900,will take less"
    assert office.read(content)[0].description is None
    assert f'--map "description={heading}"' in office.said
    assert office.read(content, mapping=(("description", heading),))[0].description == "will take less"


def test_a_phone_is_kept_out_of_places_and_links(office):
    office.load("Rent,City,District,Station,Link\n900,A 512-555-0123,B 512-555-0123,C 512-555-0123,https://wa.me/1555")
    assert "555" not in public(office)


@pytest.mark.parametrize("heading", ["Ref,Title,Rent", "id,title,rent"])
def test_what_is_guessed_from_a_title_is_masked_too(office, heading):
    office.load(f"{heading}\nA,整租·赵女士 2室1厅,900")
    assert "赵" not in public(office)


def test_a_stored_owner_stays_hidden_when_a_file_has_no_owner_column(office):
    office.load("Ref,Rent,Owner,Description\nA,900,Nora Quill,Nora Quill lives downstairs.")
    assert office.load("Ref,Rent,Description\nA,900,Nora Quill lives downstairs.").unchanged == 1
    text = "Nora Quill lives upstairs. Ring 512-555-0123"
    office.load(f"Ref,Rent,Title,Description\nA,900,Loft above Nora,{text}")
    assert "Nora" not in public(office)
    assert office.contacts()[0].unmasked_description == text
