🙂	O
Işıl	I-PERSON
Çağan	I-PERSON
,	O
Bolu	I-ORGANIZATION
Kent	I-ORGANIZATION
Konseyi	I-ORGANIZATION
'nde	O
başkan	I-Görev adı
oldu	O
.	O

rizede	I-LOCATION
çay	O
[	O
1	O
]	O
<	O
40	I-MONEY
TL	I-MONEY
&	O
daha	O
ucuz	O

Hiç	O
ad	O
yok	O
.	O

