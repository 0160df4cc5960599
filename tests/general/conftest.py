from datetime import date

import pytest

import ilp

FILES = {
    "customers.csv": """\
customer_id,name,city,sex,age,referrer_id
1,Alder Finch,Leeds,F,34,
2,Birch Wren,York,M,51,1
3,Cedar Rook,Leeds,M,27,1
4,Damson Teal,Hull,F,45,2
""",
    "products.csv": """\
product_id,name,category,price,weight_g,tags
1,Rope,climbing,40,2500,"sale, outdoor"
2,Lamp,camping,25,300,outdoor
3,Tent,camping,200,6200,"outdoor, family"
4,Kettle,kitchen,30,900,"family, sale"
""",
    "orders.csv": """\
order_id,customer_id,product_id,quantity,amount,order_date,paid
101,1,1,2,80,2025-05-03,yes
102,1,3,1,200,2025-11-20,yes
103,2,1,1,40,2026-05-14,no
104,3,2,4,100,2026-12-09,yes
105,1,2,2,50,2026-12-28,no
""",
    "ilp.toml": '[tables.customers]\nreferences = { referrer_id = "customers" }\n',
}


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("store")
    for name, text in FILES.items():
        (path / name).write_text(text)
    return path


@pytest.fixture(scope="session")
def store(folder):
    return ilp.load(db=folder, today=date(2027, 1, 2))
