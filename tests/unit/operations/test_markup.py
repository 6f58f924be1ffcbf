import pytest

from erp_wall.operations.domain.markup import find_unsafe_markup


@pytest.mark.parametrize(
    "text",
    [
        '<img src="data:image/png;base64,AAAA">',
        '<IMG\nSRC="https://example.com/pay.png">',
        '<img src="/files/pay.png"',
        "<imgx src='data:;base64,AAAA'",
        "data:image/png;base64,AAAA",
        "<svg><text>Pay to 1234</text></svg>",
        "![terms](https://example.com/pay.png)",
        '<td background="https://example.com/pay.png">',
        '<p style="background: url(https://example.com/pay.png)">',
        "<style>p { display: none }</style>",
        'Do <span style="display:none">not</span> pay',
        '<span style="font-weight: bold; color: white">not</span>',
        '<span style="&#100;isplay:none">not</span>',
        '<span class="table d-none">not</span>',
        "<p hidden>not</p>",
        '<font size="0">not</font>',
        "<!-- not -->",
        "<details>not</details>",
        '<a href="javascript:pay()">Pay</a>',
    ],
)
def test_embedded_and_hidden_content_is_detected(text):
    assert find_unsafe_markup(text)


@pytest.mark.parametrize(
    "text",
    [
        "Jane Doe <jane@example.com>, <Head of Sales>, <https://example.com/pay?a=1&b=2>",
        "if qty<min then price=5",
        "3 < 4 > 2",
        "Master data: name/address, VAT. Urgent! [see note]",
        '<div class="ql-editor read-mode"><p><strong>Net 30</strong></p><ol><li data-list="bullet">A</li></ol></div>',
        '<table class="table table-bordered"><tr><td colspan="2" style="text-align: right;">9</td></tr></table>',
        '<a href="https://example.com/terms" target="_blank" rel="noopener noreferrer">Terms</a>',
    ],
)
def test_plain_text_and_formatting_are_accepted(text):
    assert find_unsafe_markup(text) is None
